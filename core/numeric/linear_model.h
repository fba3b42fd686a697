#pragma once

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

} // namespace cutpoint
