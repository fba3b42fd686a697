#include "core/output/xlsx.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/figures/column_row.h"
#include "core/output/zip_writer.h"

#include <QBuffer>
#include <QRegularExpression>
#include <QXmlStreamWriter>

#include <algorithm>
#include <utility>

// The parts and their elements are those of ECMA-376, part 1, chapter 18.

namespace cutpoint {
namespace {

constexpr qsizetype maxWorksheetRows = 1'048'576;
constexpr qsizetype maxWorksheetColumns = 16'384;
constexpr qsizetype maxLettersInCell = 32'767;
constexpr const char* spreadsheetSchema = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
constexpr const char* relationSchema = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

/// One XML file of the package.
class XmlPart : public QXmlStreamWriter {
public:
    using Attributes = std::initializer_list<std::pair<QString, QString>>;

    XmlPart(ZipWriter& zip, const QString& name, const QString& root, const QString& schema) : zip_(zip) {
        zip.begin(name);
        buffer_.open(QIODevice::WriteOnly);
        setDevice(&buffer_);
        writeStartDocument();
        open(root, {{"xmlns", schema}});
    }

    void open(const QString& tag, Attributes attributes = {}) {
        writeStartElement(tag);
        for (const auto& [name, value] : attributes)
            writeAttribute(name, value);
    }
    /// Elements one inside the other, of which the last has the attributes.
    void nest(const QStringList& tags, Attributes attributes = {}) {
        for (const QString& tag : tags.first(tags.size() - 1))
            open(tag);
        open(tags.last(), attributes);
        for (qsizetype depth = 0; depth < tags.size(); ++depth)
            writeEndElement();
    }
    void insert(QByteArrayView elements) {
        writeCharacters({}); // which ends an open tag
        flush();
        zip_.write(elements);
    }
    void end() {
        writeEndDocument();
        flush();
    }

private:
    void flush() {
        zip_.write(std::exchange(buffer_.buffer(), {}));
        buffer_.seek(0);
    }

    ZipWriter& zip_;
    QBuffer buffer_;
};

/// At most 31 letters, none that Excel forbids, and unlike those taken.
QString worksheetName(QString title, const QStringList& taken) {
    static const QRegularExpression forbidden(R"([\[\]:*?/\\'\x{0}-\x{1f}\x{fffe}-\x{10ffff}])");
    title = title.replace(forbidden, " ").simplified();
    if (title.isEmpty())
        title = Text::tr("Table");
    QString name = title.left(31);
    for (int number = 2; taken.contains(name, Qt::CaseInsensitive); ++number)
        name = title.left(26) + ' ' + QString::number(number);
    return name;
}

/// "A", "B", ... "AA".
QByteArray columnLetters(qsizetype column) {
    return (column < 26 ? QByteArray() : columnLetters(column / 26 - 1)).append(static_cast<char>('A' + column % 26));
}

/// Letters that XML cannot hold are spelt _x0001_, and so is the start of text that looks like that.
QString cellString(QString text) {
    static const QRegularExpression unfit(R"([\x{0}-\x{8}\x{b}-\x{1f}\x{fffe}\x{ffff}]|_(?=x[0-9A-Fa-f]{4}_))");
    if (text.size() > maxLettersInCell)
        throw InputError(Text::tr("The cell %1 is longer than a worksheet allows. Save it as CSV.").arg(quoted(text)));
    for (qsizetype at = 0; (at = text.indexOf(unfit, at)) >= 0; at += 7)
        text.replace(at, 1, "_x" + QString::number(text[at].unicode(), 16).toUpper().rightJustified(4, '0') + '_');
    return text;
}

/// "0.0%" for "74.7%". Empty, for General, where the text is the number in full, a bound, or has an exponent.
QString numberFormatOf(const QString& text, const QString& exact) {
    static const QRegularExpression rounded(R"(^[^\d<>]*[\d,]++(?:\.(\d++))?+(%?+)(?!e))");
    if (text == exact)
        return {};
    const QRegularExpressionMatch match = rounded.match(text);
    if (!match.hasMatch())
        return {};
    const qsizetype decimals = match.capturedLength(1);
    return (decimals > 0 ? "0." + QString(decimals, '0') : QString("0")) + match.captured(2);
}

/// The ends of an interval, which follow their number in columns of their own, show as many decimals as it does.
const Sheet::Cell& roundedLike(const std::vector<Sheet::Cell>& cells, qsizetype column) {
    for (qsizetype before = std::max<qsizetype>(0, column - 2); before < column; ++before)
        if (const auto& ends = cells[before].interval;
            ends && cells[column].number == (before + 1 == column ? ends->low : ends->high))
            return cells[before];
    return cells[column];
}

/// In letters.
double worksheetWidth(const Sheet& sheet, qsizetype column) {
    qsizetype letters = sheet.headers[column].size();
    for (const auto& row : sheet.rows) {
        const Sheet::Cell& cell = cellOf(row, column);
        letters =
            std::max(letters, numberForFiles(cell) ? std::min<qsizetype>(cell.text.size(), 10) : cell.text.size());
    }
    return std::clamp(1.1 * static_cast<double>(letters) + 2, 9.0, 60.0);
}

/// A table whose rows are made as they are written.
struct Worksheet {
    QString title;
    QStringList headers;
    qsizetype rowCount = 0;
    std::function<std::vector<Sheet::Cell>(qsizetype row)> rowAt;
    QString note;
};

class WorkbookWriter {
public:
    explicit WorkbookWriter(QIODevice& device) : zip_(device) {}

    void write(const std::vector<Worksheet>& tables, const Job& job) {
        writeContentTypes(std::ssize(tables));
        writeBook(tables);
        for (qsizetype index = 0; index < std::ssize(tables); ++index)
            writeWorksheet(tables[index], worksheetPath(index), job);
        writeStyles();
        zip_.close();
    }

private:
    /// A style is a place in `formats_`. Text has the format "@", which keeps it text when it is edited too.
    static constexpr qsizetype headingStyle = 1;
    static constexpr qsizetype textStyle = 2;

    static QString worksheetPath(qsizetype index) { return QString("worksheets/sheet%1.xml").arg(index + 1); }

    void writeContentTypes(qsizetype worksheets) {
        XmlPart xml(zip_, "[Content_Types].xml", "Types",
                    "http://schemas.openxmlformats.org/package/2006/content-types");
        xml.nest({"Default"},
                 {{"Extension", "rels"}, {"ContentType", "application/vnd.openxmlformats-package.relationships+xml"}});
        const auto declare = [&](const QString& path, const QString& kind) {
            xml.nest({"Override"},
                     {{"PartName", "/xl/" + path},
                      {"ContentType", "application/vnd.openxmlformats-officedocument.spreadsheetml." + kind + "+xml"}});
        };
        declare("workbook.xml", "sheet.main");
        declare("styles.xml", "styles");
        for (qsizetype index = 0; index < worksheets; ++index)
            declare(worksheetPath(index), "worksheet");
        xml.end();
    }

    /// Each is a kind and a path, and has its place as its id.
    void writeRelations(const QString& name, const QList<std::pair<QString, QString>>& targets) {
        XmlPart xml(zip_, name, "Relationships", "http://schemas.openxmlformats.org/package/2006/relationships");
        for (qsizetype index = 0; index < targets.size(); ++index)
            xml.nest({"Relationship"}, {{"Id", QString("rId%1").arg(index + 1)},
                                        {"Type", relationSchema + ('/' + targets[index].first)},
                                        {"Target", targets[index].second}});
        xml.end();
    }

    void writeBook(const std::vector<Worksheet>& tables) {
        writeRelations("_rels/.rels", {{"officeDocument", "xl/workbook.xml"}});
        XmlPart xml(zip_, "xl/workbook.xml", "workbook", spreadsheetSchema);
        xml.writeAttribute("xmlns:r", relationSchema);
        xml.nest({"bookViews", "workbookView"});
        xml.open("sheets");
        QStringList names;
        QList<std::pair<QString, QString>> targets;
        for (const Worksheet& table : tables) {
            targets.emplace_back("worksheet", worksheetPath(names.size()));
            names << worksheetName(table.title, names);
            const QString number = QString::number(names.size());
            xml.nest({"sheet"}, {{"name", names.last()}, {"sheetId", number}, {"r:id", "rId" + number}});
        }
        xml.end();
        targets.emplace_back("styles", "styles.xml");
        writeRelations("xl/_rels/workbook.xml.rels", targets);
    }

    void writeWorksheet(const Worksheet& table, const QString& path, const Job& job) {
        if (table.rowCount + 3 > maxWorksheetRows || table.headers.size() > maxWorksheetColumns)
            throw InputError(Text::tr("%1 has more rows or columns than a worksheet holds. Save it as CSV.")
                                 .arg(quoted(table.title)));
        XmlPart xml(zip_, "xl/" + path, "worksheet", spreadsheetSchema);
        writeLayout(xml, table);
        xml.open("sheetData");
        std::vector<Sheet::Cell> headings;
        for (const QString& header : table.headers)
            headings.push_back({header});
        xml.insert(rowXml(1, headings));
        for (qsizetype row = 0; row < table.rowCount; ++row) {
            job.report(1.0 * row / table.rowCount);
            xml.insert(rowXml(row + 2, table.rowAt(row)));
        }
        if (!table.note.isEmpty())
            xml.insert(rowXml(table.rowCount + 3, {Sheet::Cell{table.note}}));
        xml.end();
    }

    /// The headings and the first column stay in view, and the first rows decide the widths.
    static void writeLayout(XmlPart& xml, const Worksheet& table) {
        xml.open("sheetViews");
        xml.open("sheetView", {{"workbookViewId", "0"}});
        xml.nest({"pane"}, {{"xSplit", "1"}, {"ySplit", "1"}, {"topLeftCell", "B2"}, {"state", "frozen"}});
        xml.writeEndElement();
        xml.writeEndElement();
        Sheet first{table.headers};
        while (first.rows.size() < std::min<qsizetype>(table.rowCount, 100))
            first.rows.append(table.rowAt(first.rows.size()));
        xml.open("cols");
        for (qsizetype column = 0; column < table.headers.size(); ++column) {
            const QString number = QString::number(column + 1);
            const QString width = QString::number(worksheetWidth(first, column));
            xml.nest({"col"}, {{"min", number}, {"max", number}, {"width", width}, {"customWidth", "1"}});
        }
        xml.writeEndElement();
    }

    /// Spelt out, since the XML writer takes several times as long over a million rows.
    QByteArray rowXml(qsizetype row, const std::vector<Sheet::Cell>& cells) {
        const QByteArray line = QByteArray::number(row);
        QByteArray xml = "<row r=\"" + line + "\">";
        const auto open = [&](qsizetype column, qsizetype style) -> QByteArray& {
            return xml.append("<c r=\"")
                .append(columnLetters(column))
                .append(line)
                .append("\" s=\"")
                .append(QByteArray::number(style));
        };
        for (qsizetype column = 0; column < std::ssize(cells); ++column) {
            const Sheet::Cell& cell = cells[column];
            if (const std::optional<double> number = numberForFiles(cell)) {
                const QString exact = formatExact(*number);
                open(column, styleOf(numberFormatOf(roundedLike(cells, column).text, exact)))
                    .append("\"><v>")
                    .append(exact.toLatin1())
                    .append("</v></c>");
            } else if (!cell.text.isEmpty()) {
                open(column, row == 1 ? headingStyle : textStyle)
                    .append(R"(" t="inlineStr"><is><t xml:space="preserve">)")
                    .append(cellString(cell.text).toHtmlEscaped().toUtf8())
                    .append("</t></is></c>");
            }
        }
        return xml.append("</row>");
    }

    qsizetype styleOf(const QString& numberFormat) {
        if (!formats_.contains(numberFormat))
            formats_ << numberFormat;
        return formats_.lastIndexOf(numberFormat);
    }

    void writeStyles() {
        const auto formatId = [&](qsizetype style) {
            constexpr int firstOwnFormat = 164;
            return QString::number(style == 0 ? 0 : formats_[style] == "@" ? 49 : firstOwnFormat + style);
        };
        XmlPart xml(zip_, "xl/styles.xml", "styleSheet", spreadsheetSchema);
        xml.open("numFmts");
        for (qsizetype style = builtInFormats; style < formats_.size(); ++style)
            xml.nest({"numFmt"}, {{"numFmtId", formatId(style)}, {"formatCode", formats_[style]}});
        xml.writeEndElement();
        xml.open("fonts");
        for (const char* bold : {"0", "1"}) {
            xml.open("font");
            xml.nest({"b"}, {{"val", bold}});
            xml.nest({"sz"}, {{"val", "11"}});
            xml.nest({"name"}, {{"val", "Calibri"}});
            xml.writeEndElement();
        }
        xml.writeEndElement();
        xml.nest({"fills", "fill", "patternFill"}, {{"patternType", "none"}});
        xml.nest({"borders", "border"});
        xml.nest({"cellStyleXfs", "xf"});
        xml.open("cellXfs");
        for (qsizetype style = 0; style < formats_.size(); ++style)
            xml.nest({"xf"}, {{"numFmtId", formatId(style)},
                              {"fontId", style == headingStyle ? "1" : "0"},
                              {"xfId", "0"},
                              {"applyNumberFormat", "1"},
                              {"applyFont", "1"}});
        xml.writeEndElement();
        xml.nest({"cellStyles", "cellStyle"}, {{"name", "Normal"}, {"xfId", "0"}, {"builtinId", "0"}});
        xml.end();
    }

    static constexpr qsizetype builtInFormats = 3;

    ZipWriter zip_;
    QStringList formats_{"", "@", "@"};
};

Worksheet worksheetOf(std::span<const CsvRows> parts) {
    Worksheet table{Text::tr("Rows"), namesOfAll(parts)};
    std::vector<std::vector<const Column*>> columns(parts.size());
    for (std::size_t part = 0; part < parts.size(); ++part) {
        table.rowCount += std::ssize(parts[part].rows);
        for (const QString& name : std::as_const(table.headers))
            columns[part].push_back(parts[part].table.find(name));
    }
    table.rowAt = [parts, columns](qsizetype row) {
        std::size_t part = 0;
        while (row >= std::ssize(parts[part].rows))
            row -= std::ssize(parts[part++].rows);
        std::vector<Sheet::Cell> cells;
        for (const Column* column : columns[part])
            cells.push_back(column ? dataCell(*column, parts[part].rows[row]) : Sheet::Cell());
        return cells;
    };
    return table;
}

} // namespace

QByteArray toXlsx(std::span<const TitledSheet> tables, const Job& job) {
    std::vector<Worksheet> worksheets;
    for (const TitledSheet& table : tables)
        worksheets.push_back({table.title, table.sheet.headers, table.sheet.rows.size(),
                              [&table](qsizetype row) { return table.sheet.rows[row]; }, table.note});
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    WorkbookWriter(buffer).write(worksheets, job);
    return buffer.data();
}

void writeRowsFile(std::span<const CsvRows> parts, const QString& path, const Job& job) {
    writeFile(path, [&](QIODevice& device) {
        if (path.endsWith(".xlsx", Qt::CaseInsensitive))
            WorkbookWriter(device).write({worksheetOf(parts)}, job);
        else
            writeCsv(parts, device, job);
    });
}

} // namespace cutpoint
