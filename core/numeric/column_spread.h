#pragma once

#include "core/numeric/design_matrix.h"
#include "core/numeric/vector.h"

#include <array>

namespace cutpoint {

/// Of the cells of one column, as they are stored.
struct ColumnSpread {
    double mean = 0;
    double deviation = 0;           ///< exactly 0 for a constant column
    std::array<double, 2> lowest{}; ///< by class
    std::array<double, 2> highest{};
};

std::vector<ColumnSpread> columnSpreads(const DesignMatrix& x, BinaryLabelSpan y, const Poll& poll);

} // namespace cutpoint
