#include "core/base/text.h"
#include "core/figures/explore/exploration.h"
#include "core/figures/explore/kinds.h"
#include "core/figures/parts.h"

#include <algorithm>
#include <cmath>

// Which columns have missing cells, in which classes, and where in the file.

namespace cutpoint {
namespace {

Rows rowsWithoutValue(const Column& column) {
    Rows rows;
    if (const CodedCells* coded = column.coded()) {
        for (Row row = 0; row < coded->codes.size(); ++row)
            if (coded->codes[row] < 0)
                rows.push_back(row);
    } else if (const auto* dense = std::get_if<DenseCells>(column.cells.get())) {
        for (Row row = 0; row < dense->values.size(); ++row)
            if (std::isnan(dense->values[row]))
                rows.push_back(row);
    } else if (const auto* sparse = std::get_if<SparseCells>(column.cells.get())) {
        for (std::size_t i = 0; i < sparse->rows.size(); ++i)
            if (std::isnan(sparse->values[i]))
                rows.push_back(sparse->rows[i]);
    }
    return rows;
}

Sheet::Cell missingShareCell(std::size_t missing, std::size_t rows) {
    const std::optional<double> share = ratio(missing, rows);
    return share ? shareCell(share) : Sheet::Cell();
}

/// The share that is missing in each stretch of the file, against the stretch with the most.
Sheet::Cell placesCell(RowSpan missing, std::size_t rows) {
    const std::size_t stretches = std::min<std::size_t>(24, rows);
    QList<float> heights(static_cast<qsizetype>(stretches));
    for (const Row row : missing)
        ++heights[static_cast<qsizetype>(row * stretches / rows)];
    const float tallest = std::max(1.0F, std::ranges::max(heights));
    for (float& height : heights)
        height /= tallest;
    return {.histogram = heights};
}

Figure buildMissing(const View& view, const Options&, const Job& job) {
    const Table& table = *view.table;
    const Label label = exploredLabel(view);
    const LabelledRows labelled = labelRows(label, view.table);
    std::vector<int> classOfRow(table.rowCount(), -1);
    for (std::size_t position = 0; position < labelled.rows.size(); ++position)
        classOfRow[labelled.rows[position]] = labelled.classes[position];

    const auto rowFor = [&](const QString& name, RowSpan missing) {
        std::vector<std::size_t> byClass(label.classCount());
        for (const Row row : missing)
            if (classOfRow[row] >= 0)
                ++byClass[classOfRow[row]];
        std::vector<Sheet::Cell> row{
            {name}, countCell(missing.size()), missingShareCell(missing.size(), table.rowCount())};
        for (std::size_t id = 0; id < byClass.size(); ++id)
            row.push_back(missingShareCell(byClass[id], labelled.classes.counts()[id]));
        row.push_back(missing.empty() ? Sheet::Cell() : placesCell(missing, table.rowCount()));
        return row;
    };

    Sheet sheet{QStringList{Text::tr("Column"), Text::tr("Rows"), Text::tr("All")} + classHeadings(label) +
                QStringList{Text::tr("Where")}};
    sheet.dispensable = {{Text::tr("Where")}, classHeadings(label)};
    std::vector<bool> incomplete(table.rowCount());
    for (const Column& column : table.columns()) {
        job.checkpoint();
        const Rows missing = rowsWithoutValue(column);
        for (const Row row : missing)
            incomplete[row] = true;
        if (!missing.empty())
            sheet.rows.append(rowFor(column.name, missing));
    }
    std::ranges::stable_sort(sheet.rows, std::greater(), [](const auto& row) { return *row[1].number; });
    const QString note =
        Text::tr("Columns with no missing cell: %1 of %2")
            .arg(formatCount(table.columns().size() - sheet.rows.size()), formatCount(table.columns().size()));
    Rows anyMissing = table.allRows();
    std::erase_if(anyMissing, [&](Row row) { return !incomplete[row]; });
    sheet.rows.prepend(rowFor(Text::tr("Any column"), anyMissing));
    return tableFigure(std::move(sheet), note);
}

} // namespace

FigureKind missingKind() {
    return labelledKind("missing", Text::tr("Missing cells"), nullptr, buildMissing);
}

} // namespace cutpoint
