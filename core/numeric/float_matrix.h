#pragma once

#include "core/numeric/design_matrix.h"
#include "core/numeric/lanes.h"

#include <type_traits>

// Matrix products in single precision, on the calling thread. Eigen's are compiled for the oldest processor, where
// these pick the widest vectors at run time. Each cell of a product is summed in one fixed order, so it has the same
// bits however the work is cut into blocks or shared among threads.

namespace cutpoint {

/// Some of the cells of a matrix that is owned elsewhere.
template <class T>
struct MatrixView {
    T* cells = nullptr;
    std::size_t rows = 0;
    std::size_t columns = 0;
    std::size_t rowStride = 0;
    std::size_t columnStride = 1;

    T& operator()(std::size_t row, std::size_t column) const { return cells[row * rowStride + column * columnStride]; }
    T* row(std::size_t index) const { return cells + index * rowStride; }

    MatrixView transposed() const { return {cells, columns, rows, columnStride, rowStride}; }
    MatrixView someRows(std::size_t first, std::size_t count) const {
        return {row(first), count, columns, rowStride, columnStride};
    }
    MatrixView someColumns(std::size_t first, std::size_t count) const {
        return {cells + first * columnStride, rows, count, rowStride, columnStride};
    }
    operator MatrixView<const T>() const
        requires(!std::is_const_v<T>)
    {
        return {cells, rows, columns, rowStride, columnStride};
    }
};

/// The stride of rows that are padded to whole vectors.
constexpr std::size_t paddedWidth(std::size_t columns) {
    return roundedUp(columns, widestFloatLanes);
}

/// Row-major, with padded rows, and a spare vector after the last. It starts as zeros.
class FloatMatrix {
public:
    FloatMatrix() = default;
    FloatMatrix(std::size_t rows, std::size_t columns)
        : rows_(rows), columns_(columns), cells_(rows * paddedWidth(columns) + widestFloatLanes, 0.0F) {}

    MatrixView<float> view() { return {cells_.data(), rows_, columns_, paddedWidth(columns_)}; }
    MatrixView<const float> view() const { return {cells_.data(), rows_, columns_, paddedWidth(columns_)}; }

private:
    std::size_t rows_ = 0;
    std::size_t columns_ = 0;
    Buffer<float> cells_;
};

/// product = a·b. Only `a` may be transposed. The rows of `b` and `product` must be padded, and the padding is
/// multiplied too. It is fastest while 64 columns of `b` fit in the second-level cache and are close together in
/// memory.
void multiply(MatrixView<const float> a, MatrixView<const float> b, MatrixView<float> product);

/// The same product, faster where `a` is mostly zeros, as pixels are. `a` must be part of a FloatMatrix.
void multiplySparse(MatrixView<const float> a, MatrixView<const float> b, MatrixView<float> product);

/// Writes the scaled features of some rows into as many padded rows of a matrix.
class FeatureReader {
public:
    explicit FeatureReader(const DesignMatrix& x);
    void read(RowSpan rows, MatrixView<float> features) const;

private:
    const DesignMatrix& x_;
    std::vector<float> offsets_; ///< padded with zeros
    std::vector<float> scales_;
};

} // namespace cutpoint
