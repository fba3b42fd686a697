#pragma once

#include "core/base/random.h"
#include "core/families/linear/solvers/far_cells.h"
#include "core/numeric/linear_model.h"
#include "core/optimise/stopping.h"

namespace cutpoint {

/// One run of one solver on two classes: the epochs, and the verdict on them.
class Descent {
public:
    /// `settings` must have their defaults filled in.
    Descent(const DesignMatrix& x, BinaryLabelSpan y, const LinearSettings& model, const SolverSettings& settings,
            Random random, const Poll& poll);
    Descent(const Descent&) = delete;

    /// Goes to these weights of the scaled features, and works out the objective there.
    void startAt(const LinearModel& model);
    /// Descends from the start, which counts as `firstEpoch`. `onEpoch` is called for it and after each epoch.
    Termination run(int firstEpoch, const std::function<void(int epoch)>& onEpoch);

    LinearModel reached() const { return {f_.basis.weightsAt(at_.position), f_.basis.interceptAt(at_.position)}; }
    double objective() const { return at_.objective; }
    std::optional<double> firstRate() const { return solver_->firstRate(); }

private:
    std::unique_ptr<StoppingRule> stoppingRule();

    LinearSettings model_;
    SolverSettings settings_;
    std::vector<ColumnSpread> spreads_;
    std::vector<Bulk> bulks_;
    Objective f_;
    std::unique_ptr<Solver> solver_;
    std::unique_ptr<StoppingRule> rule_;
    Iterate at_;
};

/// Whether unpenalised logistic regression has no finite optimum. First-order solvers only grow slow on such data, as
/// they do for many reasons; Newton's method can tell why. False where there are too many columns for it.
bool newtonFindsSeparation(const DesignMatrix& x, BinaryLabelSpan y, const LinearSettings& model, const Poll& poll);

} // namespace cutpoint
