#pragma once

#include "core/base/job.h"
#include "core/base/random.h"
#include "core/families/linear/solvers/linear_settings.h"
#include "core/numeric/design_matrix.h"
#include "core/numeric/linear_model.h"
#include "core/optimise/solver_run.h"

namespace cutpoint {

using Checkpoint = EpochState<LinearModel>;
using LinearFit = SolverRun<LinearModel>;
using LinearHooks = SolverHooks<LinearModel>;

/// Minimises mean loss + l1·|w| + ½·l2·|w|². `job.stop()` ends it early with the model so far.
LinearFit fitLinear(const DesignMatrix& x, BinaryLabelSpan y, const LinearSettings& model, const SolverSettings& solver,
                    Random random, const Job& job, const LinearHooks& hooks = {});

/// The objective at any weights, for loss curves and the landscape.
double objectiveAt(const LinearModel& weights, const DesignMatrix& x, BinaryLabelSpan y, const LinearSettings& model);

} // namespace cutpoint
