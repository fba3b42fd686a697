#include "core/io/read_table.h"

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
    const std::initializer_list<std::pair<std::string_view, const char*>> others = {
        {"PAR1\x15", "Parquet"}, {"ARROW1\0"sv, "Arrow"}, {"\x89HDF", "HDF5"},    {"SQLite format 3", "SQLite"},
        {"\x93NUMPY", "NumPy"},  {"%PDF-", "PDF"},        {"RDX3\n", "R data"},   {"X\n\0\0"sv, "R data"},
        {"\xfd\x37zXZ", "xz"},   {"BZh91AY", "bzip2"},    {"7z\xbc\xaf", "7-Zip"}};
    for (const auto& [start, format] : others)
        if (bytes.starts_with(start))
            reading.refuse(Text::tr("Cutpoint does not read %1 files. Save the table as CSV.").arg(format));
}

Table readText(Bytes& bytes, Reading& reading) {
    const std::string_view text = decodeText(bytes, reading);
    static const QRegularExpression markup(R"(^\s*(<!doctype|<html|<\?xml|<table|[\[{]\s*[\[{]?\s*"[^"]*"\s*:))",
                                           QRegularExpression::CaseInsensitiveOption);
    if (markup.match(reading.found.firstLines).hasMatch())
        reading.refuse(Text::tr("this is a web page, XML or JSON, not a table. Save the table as CSV, or use the "
                                "address of the raw file."));
    if (isArff(text))
        return readArff(text, reading);
    if (reading.source.separator.isEmpty() && isLibsvm(text))
        return readLibsvm(text, reading);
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

Bytes loadLabels(const Reading& reading) {
    const DataSource& source = reading.source;
    const QString path = labelFileOf(source);
    if (path.isEmpty() && source.embeddedLabels.isEmpty())
        return {};
    return loadBytes(path, source.embeddedLabels, reading);
}

/// `packedLabels` are those that lay beside images in a zip file.
Table readUnpacked(Bytes bytes, Bytes packedLabels, Reading& reading) {
    const std::string_view view = bytes.view();
    refuseKnownFormats(view, reading);
    if (isIdx(view)) {
        Bytes labels = loadLabels(reading);
        labels = gunzipped(std::move(labels.size() > 0 ? labels : packedLabels), reading);
        return readIdx(view, labels.view(), reading);
    }
    if (isStatisticsFile(view))
        return readStatisticsFile(view, reading);
    if (isZip(view))
        return readWorkbook(Zip(view, reading), reading);
    return readText(bytes, reading);
}

/// The files of a zip that may be tables: not folders, a Mac's hidden files, notes or the labels of images.
QStringList tablesInZip(const Zip& zip) {
    static const QRegularExpression hidden(R"((^|/)(__MACOSX/|\.[^/]*$|$))");
    static const QRegularExpression extra(R"((^|/)(readme|licen[cs]e|index$)|\.(md|pdf|docx?|html?|names)$|idx1)",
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

Table readZip(const Zip& zip, Reading& reading) {
    if (isWorkbook(zip))
        return readWorkbook(zip, reading);
    if (zip.find("mimetype") || zip.find("xl/workbook.bin") || zip.find("word/document.xml"))
        reading.refuse(Text::tr("Cutpoint does not read this kind of document. Save the table as .xlsx or CSV."));
    const QStringList tables = tablesInZip(zip);
    if (tables.isEmpty())
        reading.refuse(Text::tr("the zip file is empty."));
    const Zip::Entry* entry = zip.find(tables.size() == 1 ? tables[0] : reading.source.sheet);
    if (tables.size() > 1) {
        reading.found.sheets = tables;
        if (!entry)
            reading.refuse(Text::tr("it holds several files: %1. Choose one (data.sheet).").arg(quotedList(tables)),
                           "data.sheet");
        reading.found.sheet = entry->path;
    }
    Bytes labels;
    for (const QString& name : labelFileNames(entry->path))
        if (const Zip::Entry* found = zip.find(name))
            labels = zip.read(*found);
    return readUnpacked(gunzipped(zip.read(*entry), reading), std::move(labels), reading);
}

} // namespace

Table readTable(const DataSource& source, const Job& job, Findings& findings) {
    Reading reading{source, job, findings, QFileInfo(source.file).fileName()};
    Bytes bytes = gunzipped(loadBytes(source.file, source.embedded, reading), reading);
    Table table = isZip(bytes.view()) ? readZip(Zip(bytes.view(), reading), reading)
                                      : readUnpacked(std::move(bytes), {}, reading);
    table.name = reading.name;
    table.warnings = std::move(reading.warnings);
    return table;
}

Table readTable(const DataSource& source, const Job& job) {
    Findings findings;
    return readTable(source, job, findings);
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
