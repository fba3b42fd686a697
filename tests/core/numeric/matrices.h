#pragma once

#include "core/base/random.h"
#include "core/numeric/design_matrix.h"

#include <functional>

namespace cutpoint::test {

using Cells = std::vector<std::vector<double>>;

enum class Storage { Floats, Bytes, Sparse };
constexpr Storage allStorages[] = {Storage::Floats, Storage::Bytes, Storage::Sparse};

using CellRule = std::function<float(std::size_t row, std::size_t column)>;

inline DesignMatrix unscaled(std::size_t rows, std::size_t columns, decltype(DesignMatrix::storage) storage) {
    return {rows, columns, std::move(storage), std::vector(columns, 0.0), std::vector(columns, 1.0)};
}

template <class T>
DesignMatrix denseOf(std::size_t rows, std::size_t columns, const CellRule& cell) {
    DenseRows<T> cells(rows, columns);
    for (std::size_t row = 0; row < rows; ++row)
        for (std::size_t column = 0; column < columns; ++column)
            cells.row(row)[column] = static_cast<T>(cell(row, column));
    return unscaled(rows, columns, std::move(cells));
}

inline DesignMatrix sparseOf(std::size_t rows, std::size_t columns, const CellRule& cell) {
    SparseRows cells{{0}};
    for (std::size_t row = 0; row < rows; ++row) {
        for (std::uint32_t column = 0; column < columns; ++column)
            if (const float value = cell(row, column); value != 0) {
                cells.columns.push_back(column);
                cells.values.push_back(value);
            }
        cells.starts.push_back(cells.values.size());
    }
    return unscaled(rows, columns, std::move(cells));
}

/// With no offsets or scales.
inline DesignMatrix matrixOf(const Cells& cells, Storage storage = Storage::Floats) {
    const auto make = storage == Storage::Floats  ? denseOf<float>
                      : storage == Storage::Bytes ? denseOf<std::uint8_t>
                                                  : sparseOf;
    return make(cells.size(), cells[0].size(),
                [&](std::size_t row, std::size_t column) { return static_cast<float>(cells[row][column]); });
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
