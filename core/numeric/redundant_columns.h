#pragma once

#include "core/base/job.h"
#include "core/numeric/design_matrix.h"

namespace cutpoint {

/// The columns that are exact linear combinations of the intercept and of columns before them.
/// Above 4,000 columns none are looked for. "Exact" is to within `margin` times the rounding of the cells.
std::vector<std::size_t> redundantColumns(const DesignMatrix& x, const Job& job, double margin = 1);

} // namespace cutpoint
