#pragma once

#include "core/numeric/lanes.h"

// The one product that Eigen does not do. It is nearly all the cost of forming and factoring a Hessian, and Eigen is
// compiled for the oldest processor, where this picks the widest vectors at run time and is up to five times as fast.

namespace cutpoint {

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
