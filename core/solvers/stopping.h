#pragma once

#include "core/solvers/ending.h"
#include "core/solvers/solver.h"

namespace cutpoint {

/// Says, after each epoch, whether training is over. A tolerance of zero is never met.
class StoppingRule {
public:
    virtual ~StoppingRule() = default;
    /// `moved` is false if the solver found no way down.
    virtual std::optional<Ending> judge(Iterate& at, bool moved) = 0;
};

/// For smooth loss: the largest component of the proximal gradient is under the tolerance.
std::unique_ptr<StoppingRule> smallGradient(const Objective& f, const Solver& solver, double tolerance);

/// For noisy steps: the best objective has not fallen by that share for some epochs.
std::unique_ptr<StoppingRule> noImprovement(double startValue, double tolerance);

/// For hinge loss with exact steps. It rounds the corner of `f` at once, and sharpens it whenever the solver has done
/// what it can, until the rounding adds less than that share. `patience` is how many epochs show what a solver can do.
std::unique_ptr<StoppingRule> sharpCorner(Objective& f, Solver& solver, std::size_t patience, double tolerance);

} // namespace cutpoint
