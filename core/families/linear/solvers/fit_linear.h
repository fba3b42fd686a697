#pragma once

#include "core/base/job.h"
#include "core/base/random.h"
#include "core/families/linear/solvers/linear_settings.h"
#include "core/numeric/design_matrix.h"
#include "core/numeric/linear_model.h"
#include "core/optimise/termination.h"

#include <functional>

namespace cutpoint {

struct Checkpoint {
    int epoch = 0;
    double seconds = 0; ///< of the solver's own work so far
    LinearModel model;
    std::optional<double> objective; ///< on all training rows
};

struct LinearFit {
    LinearModel model;
    SolverKind solver = SolverKind::Auto; ///< the one that ran
    Termination termination = Termination::EpochLimit;
    int epochs = 0;
    int epochLimit = 0;
    double tolerance = 0;
    std::optional<double> learningRate; ///< the first step, typed or chosen
    double objective = 0;
    std::vector<Checkpoint> history; ///< from epoch 0 to the last; thinned on long runs
};

struct LinearHooks {
    /// Called at epoch 0 and after each epoch with the fit so far. It may block; its time is not counted.
    std::function<void(const LinearFit&)> onEpoch;
    const LinearModel* warmStart = nullptr;
};

/// Minimises mean loss + l1·|w| + ½·l2·|w|². `job.stop()` ends it early with the model so far.
LinearFit fitLinear(const DesignMatrix& x, BinaryLabelSpan y, const LinearSettings& model, const SolverSettings& solver,
                    Random random, const Job& job, const LinearHooks& hooks = {});

/// The objective at any weights, for loss curves and the landscape.
double objectiveAt(const LinearModel& weights, const DesignMatrix& x, BinaryLabelSpan y, const LinearSettings& model);

/// The inverse Fisher information of a logistic model: row-major, (columns + 1)², the intercept last.
/// Empty if it is singular or too large to form.
std::vector<double> covariance(const LinearModel& model, const DesignMatrix& x, const Job& job);

} // namespace cutpoint
