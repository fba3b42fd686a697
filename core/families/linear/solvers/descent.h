#pragma once

#include "core/families/linear/solvers/stopping.h"

namespace cutpoint {

/// One run of one solver: the epochs, and the verdict on them.
class Descent {
public:
    /// `settings` must have their defaults filled in.
    Descent(const DesignMatrix& x, BinaryLabelSpan y, const LinearSettings& model, const SolverSettings& settings,
            Random random, const Poll& poll);
    Descent(const Descent&) = delete;

    /// Starts from these weights of the scaled features, or from zero if there are none. `onEpoch` is called for
    /// epoch 0 and after each epoch.
    Termination run(std::span<const double> weights, double intercept, const std::function<void(int epoch)>& onEpoch);

    std::vector<double> weights() const { return f_.basis.weightsAt(at_.position); }
    double intercept() const { return f_.basis.interceptAt(at_.position); }
    double objective() const { return at_.objective; }
    std::optional<double> firstRate() const { return solver_->firstRate(); }

private:
    std::unique_ptr<StoppingRule> stoppingRule();
    Termination runEpochs(StoppingRule& rule, const std::function<void(int)>& onEpoch);
    void locateOptimum();
    bool isNearOptimum() const;
    bool mayBeSeparated() const { return !f_.hinge && !f_.penalised && !model_.firth; }
    bool isProvedSeparated() const;
    bool newtonFindsSeparation() const;
    bool hasFinishedSeparating();
    std::size_t patience() const;

    LinearSettings model_;
    SolverSettings settings_;
    std::vector<ColumnSpread> spreads_;
    Objective f_;
    std::unique_ptr<Solver> solver_;
    Iterate at_;
    bool aColumnSeparates_;
    int faultlessEpochs_ = 0;
    Lows lows_;
    std::optional<double> optimum_; ///< roughly, and from above
};

} // namespace cutpoint
