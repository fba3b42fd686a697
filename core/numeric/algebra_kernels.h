#pragma once

#include "core/numeric/vector.h"

namespace cutpoint {

double dot(std::span<const double> a, const double* b);
inline double dot(const Vector& a, const Vector& b) {
    return dot(a, b.data());
}

/// sums += factor·values
void addScaled(std::span<double> sums, double factor, const double* values);
inline void addScaled(Vector& sums, double factor, const Vector& values) {
    addScaled(sums, factor, values.data());
}

/// `addProducts` works on strips of this many columns.
constexpr std::size_t stripWidth = 3 * widestLanes;

/// Consecutive rows of doubles. The stride is a multiple of `stripWidth`.
struct RowPanel {
    const double* cells;
    std::size_t rows;
    std::size_t stride;
};

/// sums[i][j] += sign·Σ panel[k][i]·panel[k][j], for the strip of columns j that starts at `strip` and for i from
/// `firstRow`, a multiple of `stripWidth`, down to the strip's part of the diagonal. `sums` has the panel's stride.
void addProducts(const RowPanel& panel, double sign, std::size_t firstRow, std::size_t strip, double* sums);

} // namespace cutpoint
