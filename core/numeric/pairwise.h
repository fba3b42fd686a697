#pragma once

#include "core/numeric/float_matrix.h"

// Products and distances between the rows of two matrices of floats.

namespace cutpoint {

using FloatRows = MatrixView<const float>;

/// Sums of the squares of such cells still fit a float.
constexpr float largestFloatCell = 1e15F;

/// The scaled features of consecutive rows, held within ±`largestFloatCell`.
FloatMatrix floatRows(const DesignMatrix& x, std::size_t first, std::size_t count);
inline FloatMatrix floatRows(const DesignMatrix& x) {
    return floatRows(x, 0, x.rows);
}
FloatMatrix gatherRows(FloatRows matrix, RowSpan rows);

/// With zeros up to a whole number of vectors.
std::vector<float> squaredNorms(FloatRows rows);
/// Of two padded rows. It is summed from their differences, so it keeps its digits however close they are.
float squaredDistance(const float* a, const float* b, std::size_t columns);
/// The first index from `from` whose value is at most the limit, or else `end`. The values must be padded.
std::size_t nextAtMost(const float* values, std::size_t from, std::size_t end, float limit);
/// Holds each of some padded values within ±limit.
void clampValues(float* values, std::size_t count, float limit);

/// Rows, laid out so that their dot products with other rows run at the processor's full speed.
class PackedRows {
public:
    static constexpr std::size_t panelRows = 64;

    PackedRows() = default;
    explicit PackedRows(FloatRows rows);

    /// products(i, j) = others[i]·row[first + j], on the calling thread. `first` is a multiple of `panelRows`.
    void dot(FloatRows others, std::size_t first, MatrixView<float> products) const;

private:
    std::size_t depth_ = 0;
    Buffer<float> panels_; ///< each is the transpose of `panelRows` rows
};

} // namespace cutpoint
