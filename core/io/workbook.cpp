#include "core/base/warning_codes.h"
#include "core/experiment/keys.h"
#include "core/io/cell_text.h"
#include "core/io/formats.h"
#include "core/io/grid_table.h"
#include "core/io/worksheet.h"
#include "core/io/xml.h"

#include <QDir>
#include <QRegularExpression>

#include <map>

namespace cutpoint {
namespace {

constexpr QLatin1String usualWorkbookPath("xl/workbook.xml");
constexpr QLatin1String packageLinksPath("_rels/.rels");

struct Sheet {
    QString name;
    QString path;
    std::size_t bytes = 0;
    bool hidden = false;
    std::size_t position = 0;
};

NumberFormat formatOf(std::size_t id, const std::map<std::size_t, QString>& custom) {
    if (const auto found = custom.find(id); found != custom.end()) {
        static const QRegularExpression literals(R"("[^"]*"|[\\_*].|\[(?!(?:h+|m+|s+)\])[^\]]*\]|general)");
        // Elapsed time, as in [h]:mm, or minutes and seconds with no hour.
        static const QRegularExpression duration(R"(\[|^[^dyh]*s[^dyh]*$)");
        static const QRegularExpression date("[dmyh]");
        const QString code = found->second.toLower().remove(literals);
        return code.contains(duration) ? NumberFormat::Duration
               : code.contains(date)   ? NumberFormat::Date
                                       : NumberFormat::Plain;
    }
    // The built-in formats of ECMA-376, section 18.8.30.
    if (id >= 45 && id <= 47)
        return NumberFormat::Duration;
    const bool isDate = (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58);
    return isDate ? NumberFormat::Date : NumberFormat::Plain;
}

class Workbook {
public:
    Workbook(const Zip& zip, const Reading& reading) : zip_(zip), reading_(reading) {
        const QString workbookPath = linksOf({}).value("officeDocument", usualWorkbookPath);
        const QHash<QString, QString> paths = linksOf(workbookPath);
        if (workbookPath.endsWith(".bin") || !paths.contains("worksheet"))
            reading.refuse(Text::tr("Cutpoint does not read this kind of document. Save the table as .xlsx or CSV."));
        parse(workbookPath, {[&](const XmlElement& element) {
                  if (element.name == "calcPr" && isOneOf(element["fullCalcOnLoad"], {"1", "true"}))
                      parts.awaitsCalculation = true;
                  if (element.name == "workbookPr" && isOneOf(element["date1904"], {"1", "true"}))
                      parts.epoch = QDate(1904, 1, 1);
                  if (element.name == "sheet" && paths.contains('#' + toText(element["id"])))
                      addSheet(element, paths['#' + toText(element["id"])]);
              }});
        readSharedStrings(paths["sharedStrings"]);
        readStyles(paths["styles"]);
    }

    std::vector<Sheet> sheets;
    WorkbookParts parts;

private:
    void parse(const QString& path, const XmlHandlers& handlers) const { parseXml(zip_, path, handlers, reading_); }

    /// The paths that a part, or the package itself, links to: by kind, and those of worksheets also by "#id".
    QHash<QString, QString> linksOf(const QString& part) const {
        const QString folder = part.left(part.lastIndexOf('/') + 1);
        QHash<QString, QString> paths;
        parse(folder + "_rels/" + part.mid(folder.size()) + ".rels", {[&](const XmlElement& link) {
                  const QString target = toText(link["Target"]);
                  const QString path = target.startsWith('/') ? target.mid(1) : QDir::cleanPath(folder + target);
                  const QString kind = toText(link["Type"]).section('/', -1);
                  paths[kind] = path;
                  if (kind == "worksheet")
                      paths['#' + toText(link["Id"])] = path;
              }});
        return paths;
    }

    void addSheet(const XmlElement& sheet, const QString& path) {
        const Zip::Entry* entry = zip_.find(path);
        if (!entry)
            reading_.refuseDamaged(Text::tr("a sheet is lost"));
        sheets.push_back({toText(sheet["name"]), path, entry->size, isOneOf(sheet["state"], {"hidden", "veryHidden"}),
                          sheets.size()});
    }

    void readSharedStrings(const QString& path) {
        CellText text;
        parse(path, {[&](const XmlElement& element) { text.start(element.name); },
                     [&](std::string_view name) {
                         text.end(name);
                         if (name == "si")
                             parts.sharedStrings.push_back(text.take());
                     },
                     [&](std::string_view piece) { text.add(piece); }});
    }

    void readStyles(const QString& path) {
        std::map<std::size_t, QString> custom;
        bool inCellStyles = false;
        parse(path, {[&](const XmlElement& element) {
                         const std::size_t format = parseIndex(element["numFmtId"]).value_or(0);
                         inCellStyles = inCellStyles || element.name == "cellXfs";
                         if (element.name == "numFmt")
                             custom[format] = toText(element["formatCode"].substr(0, 255));
                         else if (inCellStyles && element.name == "xf")
                             parts.formats.push_back(formatOf(format, custom));
                     },
                     [&](std::string_view name) { inCellStyles = inCellStyles && name != "cellXfs"; }});
    }

    const Zip& zip_;
    const Reading& reading_;
};

/// The sheet that the user named, or else all in the order to try them: a hidden sheet, or a cover that is tiny
/// beside the data, comes last.
std::vector<Sheet> candidateSheets(std::vector<Sheet> sheets, const Reading& reading) {
    const QString wanted = reading.sheet.normalized(QString::NormalizationForm_C);
    if (!wanted.isEmpty()) {
        for (const Sheet& sheet : sheets)
            if (sheet.name.trimmed().normalized(QString::NormalizationForm_C).compare(wanted, Qt::CaseInsensitive) == 0)
                return {sheet};
        reading.refuse(Text::tr("there is no sheet %1 (data.sheet). The sheets are %2.")
                           .arg(quoted(wanted), quotedList(reading.found.sheets)),
                       keys::dataSheet);
    }
    std::size_t largest = 0;
    for (const Sheet& sheet : sheets)
        largest = std::max(largest, sheet.hidden ? 0 : sheet.bytes);
    std::ranges::sort(sheets, {}, [&](const Sheet& sheet) {
        return std::tuple(sheet.hidden, sheet.bytes < largest / 5, sheet.position);
    });
    return sheets;
}

/// A formula in a title or a row of totals does no harm.
Table tableInSheet(const Worksheet& sheet, Reading& reading) {
    GridTable read = tableInGrid(sheet.grid, {.pointIsUsual = true, .storedNumbers = sheet.storesFractions}, reading);
    for (const Row line : sheet.uncomputedLines)
        if (std::ranges::binary_search(read.lines, line))
            reading.refuseLine(line, Text::tr("a formula has no stored result. Open the workbook in a spreadsheet "
                                              "program, recalculate it, and save it again."));
    return std::move(read.table);
}

} // namespace

bool isDocument(const Zip& zip) {
    return zip.find(packageLinksPath) || zip.find(usualWorkbookPath) || zip.find("mimetype");
}

Table readWorkbook(const Zip& zip, Reading& reading) {
    if (!isDocument(zip))
        reading.refuse(Text::tr("this is a zip file within a zip file. Unpack it first."));
    const Workbook book(zip, reading);
    reading.found.format = Text::tr("Excel workbook");
    const bool offersSheets = reading.folder.isEmpty() || book.sheets.size() > 1;
    for (const Sheet& sheet : book.sheets)
        if (offersSheets)
            reading.found.sheets << reading.folder + sheet.name;

    const std::vector<Sheet> candidates = candidateSheets(book.sheets, reading);
    for (const Sheet& sheet : candidates) {
        const Worksheet cells = readWorksheet(zip, sheet.path, book.parts, reading);
        if ((cells.grid.recordCount() < 2 || cells.grid.width() < 2) && &sheet != &candidates.back())
            continue;
        if (offersSheets)
            reading.found.sheet = reading.folder + sheet.name;
        if (candidates.size() > 1)
            reading.note(
                warning_codes::chosenSheet,
                Text::tr("of its %1 sheets, %2 was read.").arg(formatCount(candidates.size()), quoted(sheet.name)),
                keys::dataSheet);
        return tableInSheet(cells, reading);
    }
    reading.refuse(Text::tr("the workbook has no sheet of cells."));
}

} // namespace cutpoint
