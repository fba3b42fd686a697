#pragma once

#include "core/optimise/solver.h"
#include "core/optimise/termination.h"

#include <algorithm>
#include <vector>

namespace cutpoint {

/// The lowest value up to each epoch.
class RunningMinimum {
public:
    void add(double value) { minima_.push_back(minima_.empty() ? value : std::min(minima_.back(), value)); }
    void clear() { minima_.clear(); }
    double lowest() const { return minima_.back(); }
    std::size_t size() const { return minima_.size(); }

    /// Infinite until there have been that many epochs.
    double fallOver(std::size_t epochs) const {
        return minima_.size() > epochs ? minima_[minima_.size() - 1 - epochs] - minima_.back() : HUGE_VAL;
    }

private:
    std::vector<double> minima_;
};

/// Says, after each epoch, whether training is over. A tolerance of zero is never met.
class StoppingRule {
public:
    virtual ~StoppingRule() = default;
    /// `moved` is false if the solver found no step that lowers the objective.
    virtual std::optional<Termination> judge(Iterate& at, bool moved) = 0;
};

/// For exact steps: the largest component of the proximal gradient is under the tolerance.
std::unique_ptr<StoppingRule> smallGradient(const Differentiable& f, const Solver& solver, double tolerance);

/// For noisy steps: the best objective has not fallen by that share for `patience` epochs, or for a tenth of a
/// long run. This is convergence only if the gradient of all rows is then small too; otherwise training has levelled
/// off.
std::unique_ptr<StoppingRule> plateau(const Differentiable& f, const Solver& solver, double startValue,
                                      double tolerance, std::size_t patience = 10);

/// Runs epochs from `at`, which must be evaluated, until the rule or the epoch limit ends them. `onEpoch` is called for
/// epoch 0 and after each epoch. To end above `worstValue` is to have diverged.
Termination minimise(Solver& solver, StoppingRule& rule, const SolverSettings& settings, double worstValue, Iterate& at,
                     const std::function<void(int epoch)>& onEpoch);

} // namespace cutpoint
