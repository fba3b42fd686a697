#include "core/base/text.h"
#include "core/figures/column_row.h"
#include "core/figures/kinds.h"
#include "core/figures/parts.h"
#include "core/numeric/parallel.h"

#include <algorithm>
#include <array>
#include <cmath>

// The table itself: its rows, its pictures and its columns.

namespace cutpoint {
namespace {

/// The classes take turns, so that a rare one is on the first page too.
std::shared_ptr<const Selection> classesInTurn(const ScoredRows& scored) {
    std::vector<std::pair<std::size_t, Row>> turns;
    std::array<std::size_t, ClassIds::maxClasses> dealt{};
    turns.reserve(scored.rows.size());
    for (std::size_t position = 0; position < scored.rows.size(); ++position) {
        const int id = scored.classAt(position);
        turns.emplace_back(dealt[id]++ * ClassIds::maxClasses + id, scored.rows[position]);
    }
    std::ranges::sort(turns);
    Selection order{scored.table};
    for (const auto& [turn, row] : turns)
        order.rows.push_back(row);
    return std::make_shared<const Selection>(std::move(order));
}

Figure rowListFigure(const View& view, const Options& options, bool asPictures) {
    const ScoredRowsPtr scored = options["rows"] == "scored" ? shownRows(view) : nullptr;
    const TablePtr table = scored ? scored->table : view.table;
    const QString all = scored ? shownRowsCount(view) : Text::tr("All rows: %1").arg(formatCount(table->rowCount()));
    const QStringList names = scored && scored->many ? view.run->data->label.classNames() : QStringList();
    const auto order = asPictures && scored ? classesInTurn(*scored) : nullptr;
    return {.overlay = [=](const Cursor& cursor) {
        const auto& selection = cursor.selection;
        if (selection && selection->table == table && !selection->rows.empty())
            return Overlay{RowList{table, scored, selection, asPictures, names},
                           joined({selection->description, Text::tr("Worst first")})};
        return Overlay{RowList{table, scored, order, asPictures, names}, all};
    }};
}

std::vector<OptionSpec> rowListOptions(const View& view, const Options& chosen) {
    if (!view.run)
        return {};
    return {option(
        chosen, {"rows", Text::tr("Rows"), {{"scored", Text::tr("With scores")}, {"all", Text::tr("Whole table")}}})};
}

/// The summary of a column as a model sees it.
ColumnSummary scaledSummary(const Table& table, const Column& column, const Input& input) {
    if (input.logShift) {
        Buffer<double> values = column.values(table.allRows());
        for (double& value : values)
            value = std::isnan(value) ? value : input.scaled(value);
        return summarise(Column::ofNumbers(column.name, std::move(values)), table.rowCount());
    }
    // Scaling alone leaves the histogram as it is, so a sparse column need not be filled in.
    ColumnSummary summary = summarise(column, table.rowCount());
    if (auto& range = summary.range)
        range = {input.scaled(range->first), input.scaled(range->second)};
    return summary;
}

Figure buildColumns(const View& view, const Options& options, const Job& job) {
    const Table& table = *view.table;
    const bool scaled = options["values"] == "scaled";
    QHash<QString, const Input*> inputs;
    if (scaled)
        for (const Input& input : view.run->fit->encoder.inputs)
            if (!input.isCategory())
                inputs.insert(input.column, &input);

    std::vector<std::vector<Sheet::Cell>> rows(table.columns().size());
    parallelFor(rows.size(), [&](std::size_t index) {
        job.checkpoint();
        const Column& column = table.columns()[index];
        const Input* input = inputs.value(column.name);
        rows[index] =
            columnRow(column, input ? scaledSummary(table, column, *input) : summarise(column, table.rowCount()));
    });
    Sheet sheet{{Text::tr("Column"), Text::tr("Histogram"), Text::tr("Range"), Text::tr("Missing"), Text::tr("Type")},
                {std::make_move_iterator(rows.begin()), std::make_move_iterator(rows.end())}};
    sheet.dispensable = {{Text::tr("Type")}, {Text::tr("Histogram")}};
    return tableFigure(std::move(sheet), joined({Text::tr("Rows: %1").arg(formatCount(table.rowCount())),
                                                 Text::tr("Columns: %1").arg(formatCount(table.columns().size())),
                                                 scaled ? Text::tr("Numeric features as scaled") : QString()}));
}

std::vector<OptionSpec> columnsOptions(const View& view, const Options& chosen) {
    if (!view.run || view.run->fit->encoder.inputs.empty())
        return {};
    return {option(chosen, {"values", Text::tr("Values"), {{"raw", Text::tr("Raw")}, {"scaled", Text::tr("Scaled")}}})};
}

bool hasTable(const View& view) {
    return view.table != nullptr;
}

} // namespace

FigureKind dataKind() {
    return {.id = "data",
            .title = Text::tr("Rows"),
            .applies = hasTable,
            .options = rowListOptions,
            .build = [](const View& view, const Options& options, const Job&) {
                return rowListFigure(view, options, false);
            }};
}

FigureKind galleryKind() {
    return {.id = "gallery",
            .title = Text::tr("Gallery"),
            .applies = [](const View& view) { return view.table && view.table->imageSize.isValid(); },
            .needs = Text::tr("These rows are not pictures."),
            .options = rowListOptions,
            .build = [](const View& view, const Options& options,
                        const Job&) { return rowListFigure(view, options, true); }};
}

FigureKind columnsKind() {
    return {.id = "columns",
            .title = Text::tr("Columns"),
            .applies = hasTable,
            .options = columnsOptions,
            .build = buildColumns};
}

} // namespace cutpoint
