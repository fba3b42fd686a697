#pragma once

#include "core/base/job.h"
#include "core/families/kernel/kernel.h"
#include "core/optimise/termination.h"

#include <array>

namespace cutpoint {

/// The margin of a row is the intercept plus Σ weight·kernel(row, training row).
struct DualSolution {
    std::vector<double> weights; ///< one for each training row; not 0 for a support vector
    double intercept = 0;
    Termination termination = Termination::Converged;
};

/// Solves the dual problem of a soft-margin SVM, a few hundred rows at a time. `costs` are C for the negative class and
/// for the positive. `job.stop()` ends it early with the solution so far.
DualSolution solveDual(const KernelMatrix& matrix, BinaryLabelSpan labels, const std::array<double, 2>& costs,
                       const Job& job);

} // namespace cutpoint
