#pragma once

#include "core/base/buffer.h"

#include <memory>
#include <variant>

namespace cutpoint {

/// Row-major cells. A vector load may run past the end of a row, so a vector's worth of zeros follows the last one.
template <class T>
struct DenseRows {
    static constexpr std::size_t slack = 64;

    /// The cells are left for the caller to fill.
    DenseRows(std::size_t rows, std::size_t columns) : stride(columns), cells(rows * columns + slack) {
        std::fill(cells.end() - slack, cells.end(), T{});
    }
    T* row(std::size_t index) { return cells.data() + index * stride; }
    const T* row(std::size_t index) const { return cells.data() + index * stride; }

    std::size_t stride;
    Buffer<T> cells;
};

/// Compressed sparse rows: row i owns the entries from `starts[i]` to `starts[i + 1]`, in column order.
struct SparseRows {
    std::vector<std::size_t> starts;
    Buffer<std::uint32_t> columns;
    Buffer<float> values;
};

/// The scaled features. Feature j of a row is `(stored - offsets[j]) * scales[j]`, which lets pixels stay bytes and
/// sparse data stay sparse: solvers fold both into the weights.
struct DesignMatrix {
    std::size_t rows = 0;
    std::size_t columns = 0;
    std::variant<SparseRows, DenseRows<float>, DenseRows<std::uint8_t>> storage;
    std::vector<double> offsets;
    std::vector<double> scales;
    /// Mostly empty. The stored cells as doubles, row by row, where floats cannot tell two columns apart.
    Buffer<double> exact;
};
using MatrixPtr = std::shared_ptr<const DesignMatrix>;

} // namespace cutpoint
