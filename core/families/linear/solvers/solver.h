#pragma once

#include "core/base/random.h"
#include "core/families/linear/solvers/objective.h"

#include <memory>

namespace cutpoint {

/// One way down an objective, an epoch at a time. The objective must outlive it.
class Solver {
public:
    virtual ~Solver() = default;

    /// Runs one epoch from an evaluated point, and leaves the new one evaluated; a stochastic solver only measures it.
    /// Returns false, and leaves the point alone, if there is no way down.
    virtual bool advance(Iterate& at) = 0;

    /// The loss has changed, so what was learned about its curvature no longer holds.
    virtual void forget() {}

    /// Progress is slow, though the objective is known to go as low as this.
    virtual void aimAt(double) {}

    /// Whether the last step was quiet enough for a small gradient, or a lack of progress, to mean an optimum.
    virtual bool settled() const { return true; }
    /// Whether the solver has proved that the objective has no finite optimum.
    virtual bool foundSeparation() const { return false; }

    virtual std::optional<double> firstRate() const { return {}; }
};

std::unique_ptr<Solver> makeGradientDescent(const Objective& f, const SolverSettings& settings);
/// SGD, mini-batch SGD, RMSprop, Adam or SAGA. With sparse data, only columns that are mostly filled should be centred.
std::unique_ptr<Solver> makeStochastic(const Objective& f, const SolverSettings& settings, Random random);
std::unique_ptr<Solver> makeLbfgs(const Objective& f);
std::unique_ptr<Solver> makeNewton(const Objective& f);
std::unique_ptr<Solver> makeCoordinateDescent(const Objective& f);
std::unique_ptr<Solver> makeFirth(const Objective& f);

} // namespace cutpoint
