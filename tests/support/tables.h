#pragma once

#include "core/data/table.h"

#include <algorithm>

namespace cutpoint::test {

inline Column numberColumn(const QString& name, const std::vector<double>& values) {
    return Column::ofNumbers(name, {values.begin(), values.end()});
}

/// An empty text is a missing cell.
inline Column categoryColumn(const QString& name, const QStringList& cells) {
    QStringList levels = cells;
    levels.removeAll(QString());
    levels.removeDuplicates();
    levels.sort();
    Buffer<std::int32_t> codes;
    for (const QString& cell : cells)
        codes.push_back(static_cast<std::int32_t>(levels.indexOf(cell)));
    return Column::ofCategories(name, std::move(codes), levels);
}

inline Column sparseColumn(const QString& name, const std::vector<double>& values) {
    SparseCells cells;
    for (Row row = 0; row < values.size(); ++row)
        if (values[row] != 0) {
            cells.rows.push_back(row);
            cells.values.push_back(values[row]);
        }
    return {name, ColumnType::Number, std::make_shared<Cells>(std::move(cells))};
}

/// Columns `p0`, `p1`, ... of row-major bytes.
inline std::vector<Column> pixelColumns(const std::vector<std::uint8_t>& bytes, std::size_t width) {
    const auto block = std::make_shared<Buffer<std::uint8_t>>(bytes.begin(), bytes.end());
    std::vector<Column> columns;
    columns.reserve(width);
    for (std::size_t offset = 0; offset < width; ++offset)
        columns.push_back({"p" + QString::number(offset), ColumnType::Number,
                           std::make_shared<Cells>(PixelCells{block, offset, width})});
    return columns;
}

inline TablePtr tableOf(std::size_t rows, std::vector<Column> columns) {
    return std::make_shared<Table>(std::move(columns), rows);
}

inline QStringList cellsOf(const Table& table, const QString& name) {
    QStringList cells;
    for (const Row row : table.allRows())
        cells << table.column(name).text(row);
    return cells;
}

inline bool hasWarning(const Warnings& warnings, const QString& code) {
    return std::ranges::any_of(warnings, [&](const Warning& warning) { return warning.code.name == code; });
}

} // namespace cutpoint::test
