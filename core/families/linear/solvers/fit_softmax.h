#pragma once

#include "core/base/classes.h"
#include "core/families/linear/solvers/fit_linear.h"

namespace cutpoint {

/// Weights for each class. A row's probabilities are in proportion to the exponentials of its margins.
using SoftmaxModel = std::vector<LinearModel>;
using SoftmaxFit = SolverRun<SoftmaxModel>;

/// A column for each class.
std::vector<Scores> margins(const SoftmaxModel& model, const DesignMatrix& x, const Job& job);

/// Minimises mean log loss + l1·|w| + ½·l2·|w|² over the weights of all classes. The intercepts sum to zero, and
/// without a penalty so do the weights of each term. `job.stop()` ends it early with the model so far.
SoftmaxFit fitSoftmax(const DesignMatrix& x, const ClassIds& y, const LinearSettings& model,
                      const SolverSettings& solver, Random random, const Job& job,
                      const SolverHooks<SoftmaxModel>& hooks = {});

} // namespace cutpoint
