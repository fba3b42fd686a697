#pragma once

#include "core/base/job.h"
#include "core/numeric/design_matrix.h"

namespace cutpoint {

/// Weights of the scaled features.
struct LinearModel {
    std::vector<double> weights;
    double intercept = 0;
};

Scores margins(const LinearModel& model, const DesignMatrix& x);
/// Σ weight·row, on the scaled features.
std::vector<double> weightedRowSum(const DesignMatrix& x, std::span<const double> rowWeights);

/// The columns that are exact linear combinations of the intercept and of columns before them.
/// Above 4,000 columns none are looked for. "Exact" is to within `margin` times the rounding of the cells.
std::vector<std::size_t> redundantColumns(const DesignMatrix& x, const Job& job, double margin = 1);

} // namespace cutpoint
