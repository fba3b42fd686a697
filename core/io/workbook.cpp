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

constexpr QLatin1String workbookPath("xl/workbook.xml");

struct Sheet {
    QString name;
    QString path;
    std::size_t bytes = 0;
    bool hidden = false;
    std::size_t position = 0;
};

bool isDateFormat(std::size_t id, const std::map<std::size_t, QString>& custom) {
    if (const auto found = custom.find(id); found != custom.end()) {
        static const QRegularExpression literals(R"("[^"]*"|[\\_*].|\[[^\]]*\]|general)",
                                                 QRegularExpression::CaseInsensitiveOption);
        static const QRegularExpression dateLetters("[dmyhs]", QRegularExpression::CaseInsensitiveOption);
        return QString(found->second).remove(literals).contains(dateLetters);
    }
    // The built-in formats of ECMA-376, section 18.8.30.
    return (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 45 && id <= 47) || (id >= 50 && id <= 58);
}

class Workbook {
public:
    Workbook(const Zip& zip, const Reading& reading) : zip_(zip), reading_(reading) {
        std::map<std::string, QString, std::less<>> paths;
        parse("xl/_rels/workbook.xml.rels", {[&](const XmlElement& link) {
                  const QString target = toText(link["Target"]);
                  const QString path = target.startsWith('/') ? target.mid(1) : QDir::cleanPath("xl/" + target);
                  const std::string_view kind = link["Type"].substr(link["Type"].rfind('/') + 1);
                  paths[std::string(kind == "worksheet" ? link["Id"] : kind)] = path;
              }});
        parse(workbookPath, {[&](const XmlElement& element) {
                  if (element.name == "workbookPr" && isOneOf(element["date1904"], {"1", "true"}))
                      parts.epoch = QDate(1904, 1, 1);
                  if (const auto path = paths.find(element["id"]); element.name == "sheet" && path != paths.end())
                      addSheet(element, path->second);
              }});
        readSharedStrings(paths["sharedStrings"]);
        readStyles(paths["styles"]);
    }

    std::vector<Sheet> sheets;
    WorkbookParts parts;

private:
    void parse(const QString& path, const XmlHandlers& handlers) const { parseXml(zip_, path, handlers, reading_); }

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
                             parts.isDateStyle.push_back(isDateFormat(format, custom));
                     },
                     [&](std::string_view name) { inCellStyles = inCellStyles && name != "cellXfs"; }});
    }

    const Zip& zip_;
    const Reading& reading_;
};

/// The sheet that the user named, or else all in the order to try them: a hidden sheet, or a cover that is tiny
/// beside the data, comes last.
std::vector<Sheet> candidateSheets(std::vector<Sheet> sheets, const Reading& reading) {
    const QString wanted = reading.source.sheet.trimmed();
    if (!wanted.isEmpty() && !wanted.endsWith(".xlsx", Qt::CaseInsensitive)) {
        for (const Sheet& sheet : sheets)
            if (sheet.name.trimmed().compare(wanted, Qt::CaseInsensitive) == 0)
                return {sheet};
        reading.refuse(Text::tr("there is no sheet %1 (data.sheet). The sheets are %2.")
                           .arg(quoted(wanted), quotedList(reading.found.sheets)),
                       "data.sheet");
    }
    std::size_t largest = 0;
    for (const Sheet& sheet : sheets)
        largest = std::max(largest, sheet.hidden ? 0 : sheet.bytes);
    std::ranges::sort(sheets, {}, [&](const Sheet& sheet) {
        return std::tuple(sheet.hidden, sheet.bytes < largest / 5, sheet.position);
    });
    return sheets;
}

} // namespace

bool isWorkbook(const Zip& zip) {
    return zip.find(workbookPath) != nullptr;
}

Table readWorkbook(const Zip& zip, Reading& reading) {
    if (!isWorkbook(zip))
        reading.refuse(Text::tr("this is a zip file within a zip file. Unpack it first."));
    reading.found.format = Text::tr("Excel workbook");
    const Workbook book(zip, reading);
    // Within a zip of several files, the choice of sheet has been spent on the file.
    const bool offersSheets = reading.found.sheets.isEmpty();
    for (const Sheet& sheet : book.sheets)
        if (offersSheets)
            reading.found.sheets << sheet.name;

    const std::vector<Sheet> candidates = candidateSheets(book.sheets, reading);
    for (const Sheet& sheet : candidates) {
        const auto [grid, storesFractions] = readWorksheet(zip, sheet.path, book.parts, reading);
        if ((grid.recordCount() < 2 || grid.width() < 2) && &sheet != &candidates.back())
            continue;
        if (offersSheets)
            reading.found.sheet = sheet.name;
        if (candidates.size() > 1)
            reading.note(
                "chosen-sheet",
                Text::tr("of its %1 sheets, %2 was read.").arg(formatCount(candidates.size()), quoted(sheet.name)),
                "data.sheet");
        return tableInGrid(grid, grid.width(), {.pointIsUsual = true, .storedNumbers = storesFractions}, reading);
    }
    reading.refuse(Text::tr("the workbook has no sheet of cells."));
}

} // namespace cutpoint
