#pragma once

#include "core/base/random.h"
#include "core/numeric/design_matrix.h"

namespace cutpoint::test {

using Cells = std::vector<std::vector<double>>;

enum class Storage { Floats, Bytes, Sparse };
constexpr Storage allStorages[] = {Storage::Floats, Storage::Bytes, Storage::Sparse};

template <class T>
DenseRows<T> denseRowsOf(const Cells& cells) {
    DenseRows<T> dense(cells.size(), cells[0].size());
    for (std::size_t row = 0; row < cells.size(); ++row)
        for (std::size_t column = 0; column < cells[row].size(); ++column)
            dense.row(row)[column] = static_cast<T>(cells[row][column]);
    return dense;
}

inline SparseRows sparseRowsOf(const Cells& cells) {
    SparseRows sparse{.starts = {0}};
    for (const auto& row : cells) {
        for (std::uint32_t column = 0; column < row.size(); ++column) {
            if (row[column] != 0) {
                sparse.columns.push_back(column);
                sparse.values.push_back(static_cast<float>(row[column]));
            }
        }
        sparse.starts.push_back(sparse.values.size());
    }
    return sparse;
}

/// With no offsets or scales.
inline DesignMatrix matrixOf(const Cells& cells, Storage storage = Storage::Floats) {
    const std::size_t columns = cells[0].size();
    DesignMatrix x{cells.size(), columns, {}, std::vector(columns, 0.0), std::vector(columns, 1.0)};
    if (storage == Storage::Floats)
        x.storage = denseRowsOf<float>(cells);
    else if (storage == Storage::Bytes)
        x.storage = denseRowsOf<std::uint8_t>(cells);
    else
        x.storage = sparseRowsOf(cells);
    return x;
}

/// Whole numbers up to 9, of which about `filled` are not zero. Every storage holds them exactly.
inline Cells randomCells(std::size_t rows, std::size_t columns, double filled = 0.6) {
    Random random(rows + columns);
    Cells cells(rows, std::vector<double>(columns));
    for (auto& row : cells)
        for (double& cell : row)
            cell = random.uniform() < filled ? 1 + random.below(9) : 0;
    return cells;
}

} // namespace cutpoint::test
