#include "ui/export/table_files.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/figures/mouse_hint.h"
#include "core/figures/parts.h"
#include "core/output/csv.h"
#include "core/output/xlsx.h"
#include "ui/charts/figure_painter.h"

namespace cutpoint {
namespace {

QString wordsUnder(const Figure& figure, const Cursor& cursor) {
    return withoutMouseHints(joined({overlayOf(figure, cursor).caption, figure.note}));
}

TitledSheet numbersWithWords(const Figure& figure, const Cursor& cursor) {
    if (!figure.message.isEmpty())
        throw InputError(figure.message);
    return {figure.title, withoutHistograms(numbersOf(figure, cursor)), wordsUnder(figure, cursor)};
}

/// The rows themselves may be millions, so they are written only where they are asked for.
bool isWanted(const Figure& figure, const Plate& plate) {
    return plate.byName || plate.panels.size() == 1 ||
           (figure.message.isEmpty() && !std::holds_alternative<RowList>(overlayOf(figure, plate.cursor).content));
}

QByteArray tableBytes(std::span<const TitledSheet> tables, TableFormat format, const Job& job) {
    return format == TableFormat::Csv ? toCsv(tables.front().sheet) : toXlsx(tables, job);
}

} // namespace

QString suffixOf(TableFormat format) {
    return format == TableFormat::Csv ? "csv" : "xlsx";
}

std::optional<TableFormat> tableFormatOfPath(const QString& path) {
    for (const TableFormat format : {TableFormat::Csv, TableFormat::Xlsx})
        if (path.endsWith('.' + suffixOf(format), Qt::CaseInsensitive))
            return format;
    return {};
}

bool isTable(const Figure& figure, const Cursor& cursor) {
    const Overlay overlay = overlayOf(figure, cursor);
    const auto* rows = std::get_if<RowList>(&overlay.content);
    return figure.forestPlot || (rows ? !rows->asPictures : !std::holds_alternative<Layers>(overlay.content));
}

TitledSheet shownTable(const Figure& figure, const Cursor& cursor) {
    const Overlay overlay = overlayOf(figure, cursor);
    const auto* sheet = std::get_if<Sheet>(&overlay.content);
    return {figure.title,
            sheet            ? *sheet
            : figure.numbers ? figure.numbers(cursor)
                             : numbersOf(figure, cursor),
            wordsUnder(figure, cursor)};
}

void writeTables(const Plate& plate, const QString& path, TableFormat format, const Job& job) {
    std::vector<TitledSheet> tables;
    for (const FigurePtr& figure : plate.figures(job))
        if (isWanted(*figure, plate))
            tables.push_back(numbersWithWords(*figure, plate.cursor));
    if (tables.empty())
        throw InputError(Text::tr("None of these panels has numbers to save."));
    writeFile(path, tableBytes(tables, format, job));
}

QStringList writeNumbers(const Plate& plate, const QString& folder, TableFormat format, const Job& job) {
    return writeEachPanel(plate, folder, suffixOf(format), job, [&](const FigurePtr& figure, const Job& step) {
        return isWanted(*figure, plate) ? tableBytes(std::array{numbersWithWords(*figure, plate.cursor)}, format, step)
                                        : QByteArray();
    });
}

} // namespace cutpoint
