#include "core/io/read_table.h"

#include "core/experiment/keys.h"
#include "core/io/encoding.h"
#include "core/io/formats.h"

#include <QDir>
#include <QFileInfo>
#include <QRegularExpression>

namespace cutpoint {
namespace {

using namespace std::string_view_literals;

/// Formats that people bring and that we do not read.
void refuseKnownFormats(std::string_view bytes, const Reading& reading) {
    const auto named = [&](const char* ending) { return reading.name.endsWith(ending, Qt::CaseInsensitive); };
    if ((bytes.size() > 1 && bytes[0] == '\x80' && bytes[1] >= 2 && bytes[1] <= 5) || named(".pkl") || named(".pickle"))
        reading.refuse(Text::tr("a Python pickle can run code when it is opened, so Cutpoint does not read one. Save "
                                "it as CSV in Python: pandas.read_pickle(path).to_csv(\"data.csv\", index=False)"));
    if (bytes.starts_with("\xd0\xcf\x11\xe0"))
        reading.refuse(Text::tr("this is an old Excel workbook (.xls), or one with a password. In Excel, choose Save "
                                "As, and then CSV UTF-8 or an .xlsx workbook without a password."));
    if (bytes.starts_with("version https://git-lfs.") || bytes.starts_with("/annex/objects/"))
        reading.refuse(Text::tr("this is a pointer that Git LFS or git-annex left in place of the data. Fetch the file "
                                "itself, with “git lfs pull”, “git annex get” or the website's download button."));
    const std::initializer_list<std::pair<std::string_view, const char*>> others = {
        {"PAR1\x15", "Parquet"}, {"ARROW1\0"sv, "Arrow"}, {"\x89HDF", "HDF5"},    {"SQLite format 3", "SQLite"},
        {"\x93NUMPY", "NumPy"},  {"%PDF-", "PDF"},        {"RDX3\n", "R data"},   {"X\n\0\0"sv, "R data"},
        {"\xfd\x37zXZ", "xz"},   {"BZh91AY", "bzip2"},    {"7z\xbc\xaf", "7-Zip"}};
    for (const auto& [start, format] : others)
        if (bytes.starts_with(start))
            reading.refuse(Text::tr("Cutpoint does not read %1 files. Save the table as CSV.").arg(format));
}

Table readText(Contents& text, Reading& reading) {
    decodeText(text, reading);
    static const QRegularExpression markup(R"(^\s*(<!doctype|<html|<\?xml|<table|[\[{]\s*[\[{]?\s*"[^"]*"\s*:))",
                                           QRegularExpression::CaseInsensitiveOption);
    if (markup.match(reading.found.firstLines).hasMatch())
        reading.refuse(Text::tr("this is a web page, XML or JSON, not a table. Save the table as CSV, or use the "
                                "address of the raw file."));
    if (isArff(text.head()))
        return readArff(checkedText(text, reading), reading);
    if (reading.source.separator.isEmpty() && isLibsvm(text.head()))
        return readLibsvm(checkedText(text, reading), reading);
    return readDelimited(text, reading);
}

/// "train-images-idx3-ubyte.gz" gives "train-labels-idx1-ubyte.gz", and the same with or without ".gz".
QStringList labelFileNames(const QString& imageFile) {
    const qsizetype folder = imageFile.lastIndexOf('/') + 1;
    QString name = imageFile.mid(folder);
    if (!name.contains("idx") && !name.contains("ubyte"))
        return {};
    name = imageFile.left(folder) + name.replace("images", "labels").replace("idx3", "idx1");
    if (name == imageFile)
        return {};
    return {name, name.endsWith(".gz") ? name.chopped(3) : name + ".gz"};
}

Contents loadLabels(const Reading& reading) {
    const DataSource& source = reading.source;
    const QString path = labelFileOf(source);
    if (path.isEmpty() && source.embeddedLabels.isEmpty())
        return Contents();
    return {path, source.embeddedLabels, reading};
}

/// `packedLabels` are those that lay beside images in a zip file.
Table readUnpacked(Contents contents, Bytes packedLabels, Reading& reading) {
    refuseKnownFormats(contents.head(), reading);
    if (isIdx(contents.head())) {
        Contents labels = loadLabels(reading);
        labels = gunzipped(labels.size() > 0 ? std::move(labels) : Contents(std::move(packedLabels)), reading);
        return readIdx(contents.whole(), labels.whole(), reading);
    }
    if (isStatisticsFile(contents.head()))
        return readStatisticsFile(contents.whole(), reading);
    if (isZip(contents.head()))
        return readWorkbook(Zip(contents.whole(), reading), reading);
    return readText(contents, reading);
}

/// The files of a zip that may be tables: not folders, a Mac's hidden files, notes or the labels of images.
QStringList tablesInZip(const Zip& zip) {
    static const QRegularExpression hidden(R"((^|/)(__MACOSX/|\.[^/]*$|$))");
    static const QRegularExpression extra(
        R"((^|/)((readme[^/.]*|licen[cs]e)(\.txt)?|index)$|\.(md|pdf|docx?|html?|names)$|idx1.ubyte)",
        QRegularExpression::CaseInsensitiveOption);
    QStringList visible;
    QStringList tables;
    for (const Zip::Entry& entry : zip.entries()) {
        if (entry.path.contains(hidden))
            continue;
        visible << entry.path;
        if (!entry.path.contains(extra))
            tables << entry.path;
    }
    return tables.isEmpty() ? visible : tables;
}

[[noreturn]] void refuseAbsentFile(const QStringList& tables, const Reading& reading) {
    reading.refuse(Text::tr("it holds no file %1 (data.sheet). It holds %2.")
                       .arg(quoted(reading.source.sheet), quotedList(tables)),
                   keys::dataSheet);
}

/// By its path, or by its name alone if no other table has that name.
const Zip::Entry* findInZip(const Zip& zip, const QStringList& tables, const QString& name) {
    if (const Zip::Entry* entry = zip.find(name))
        return entry;
    const QString ending = '/' + name.normalized(QString::NormalizationForm_C);
    QStringList matches = tables;
    matches.removeIf([&](const QString& path) { return !path.endsWith(ending, Qt::CaseInsensitive); });
    return matches.size() == 1 ? zip.find(matches[0]) : nullptr;
}

/// The user may name a file, "file/sheet", or a sheet of the only table. `reading.sheet` is left with the sheet.
const Zip::Entry& chooseInZip(const Zip& zip, const QStringList& tables, Reading& reading) {
    const QString wanted = std::exchange(reading.sheet, {});
    if (const Zip::Entry* entry = findInZip(zip, tables, wanted))
        return *entry;
    if (const Zip::Entry* entry = findInZip(zip, tables, wanted.section('/', 0, -2))) {
        reading.sheet = wanted.section('/', -1);
        return *entry;
    }
    if (tables.size() == 1) {
        reading.sheet = wanted;
        return *zip.find(tables[0]);
    }
    if (wanted.isEmpty())
        reading.refuse(Text::tr("it holds several files: %1. Choose one (data.sheet).").arg(quotedList(tables)),
                       keys::dataSheet);
    refuseAbsentFile(tables, reading);
}

Table readZip(const Zip& zip, Reading& reading) {
    if (isDocument(zip))
        return readWorkbook(zip, reading);
    const QStringList tables = tablesInZip(zip);
    if (tables.isEmpty())
        reading.refuse(Text::tr("the zip file is empty."));
    if (tables.size() > 1)
        reading.found.sheets = tables;
    const Zip::Entry& entry = chooseInZip(zip, tables, reading);
    if (tables.size() > 1) {
        reading.found.sheet = entry.path;
        reading.folder = entry.path + '/';
    }
    Contents contents = gunzipped(Contents(zip.read(entry)), reading);
    if (!reading.sheet.isEmpty() && !isZip(contents.head()))
        refuseAbsentFile(tables, reading);
    Bytes labels;
    for (const QString& name : labelFileNames(entry.path))
        if (const Zip::Entry* found = zip.find(name))
            labels = zip.read(*found);
    return readUnpacked(std::move(contents), std::move(labels), reading);
}

Table readSource(const DataSource& source, const QStringList& trainedColumns, const Job& job, Findings& findings) {
    Reading reading{source, job, findings, QFileInfo(source.file).fileName(), {}, trainedColumns};
    // A web server may have packed a file that was packed already.
    Contents contents = gunzipped(gunzipped(Contents(source.file, source.embedded, reading), reading), reading);
    Table table = isZip(contents.head()) ? readZip(Zip(contents.whole(), reading), reading)
                                         : readUnpacked(std::move(contents), {}, reading);
    table.name = reading.name;
    table.warnings = std::move(reading.warnings);
    return table;
}

} // namespace

Table readTable(const DataSource& source, const Job& job, Findings& findings) {
    return readSource(source, {}, job, findings);
}

Table readTableLike(const DataSource& source, const QStringList& trainedColumns, const Job& job) {
    Findings findings;
    return readSource(source, trainedColumns, job, findings);
}

Table readTable(const DataSource& source, const Job& job) {
    return readTableLike(source, {}, job);
}

QString labelFileOf(const DataSource& source) {
    if (!source.labels.isEmpty() || !source.embedded.isEmpty())
        return source.labels;
    for (const QString& name : labelFileNames(QDir::fromNativeSeparators(source.file)))
        if (QFileInfo::exists(name))
            return name;
    return {};
}

QString dataFileFilter() {
    return Text::tr("Data files (%1)")
        .arg("*.csv *.tsv *.tab *.txt *.dat *.data *.xlsx *.xlsm *.arff *.libsvm *.svm *.sav *.zsav *.dta *-ubyte "
             "*.idx *.gz *.zip");
}

} // namespace cutpoint
