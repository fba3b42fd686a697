#pragma once

#include "core/families/linear/solvers/solver.h"
#include "core/optimise/termination.h"

#include <algorithm>

namespace cutpoint {

/// The lowest value up to each epoch.
class Lows {
public:
    void add(double value) { lows_.push_back(lows_.empty() ? value : std::min(lows_.back(), value)); }
    void clear() { lows_.clear(); }
    double lowest() const { return lows_.back(); }
    std::size_t size() const { return lows_.size(); }

    /// Infinite until there have been that many epochs.
    double fallOver(std::size_t epochs) const {
        return lows_.size() > epochs ? lows_[lows_.size() - 1 - epochs] - lows_.back() : HUGE_VAL;
    }

private:
    std::vector<double> lows_;
};

/// Says, after each epoch, whether training is over. A tolerance of zero is never met.
class StoppingRule {
public:
    virtual ~StoppingRule() = default;
    /// `moved` is false if the solver found no way down.
    virtual std::optional<Termination> judge(Iterate& at, bool moved) = 0;
};

/// For smooth loss: the largest component of the proximal gradient is under the tolerance.
std::unique_ptr<StoppingRule> smallGradient(const Objective& f, const Solver& solver, double tolerance);

/// For noisy steps: the best objective has not fallen by that share for some epochs.
std::unique_ptr<StoppingRule> noImprovement(const Solver& solver, double startValue, double tolerance);

/// For hinge loss with exact steps. It rounds the corner of `f` at once, and sharpens it whenever the solver has done
/// what it can, until the rounding adds less than that share. `patience` is how many epochs show what a solver can do.
std::unique_ptr<StoppingRule> sharpCorner(Objective& f, Solver& solver, std::size_t patience, double tolerance);

} // namespace cutpoint
