#pragma once

#include "core/experiment/solver_settings.h"
#include "core/optimise/differentiable.h"

#include <memory>
#include <optional>

namespace cutpoint {

/// An iterative minimiser. Its objective must outlive it.
class Solver {
public:
    virtual ~Solver() = default;

    /// Runs one epoch from an evaluated point, and leaves the new one evaluated; a stochastic solver only measures it.
    /// Returns false, and leaves the point alone, if it finds no step that lowers the objective.
    virtual bool advance(Iterate& at) = 0;

    /// Forgets what was learned about the curvature, because the loss has changed.
    virtual void forget() {}

    /// Whether the last step was small enough for a small gradient, or a lack of progress, to end training.
    virtual bool settled() const { return true; }
    /// Whether the solver has proved that the objective has no finite optimum.
    virtual bool foundSeparation() const { return false; }

    virtual std::optional<double> firstRate() const { return {}; }
};

/// Proximal gradient descent, starting at `rate`.
std::unique_ptr<Solver> makeGradientDescent(const Differentiable& f, const SolverSettings& settings, double rate);

/// An approximate inverse Hessian, for L-BFGS to correct in place of a multiple of the identity.
class Preconditioner {
public:
    virtual ~Preconditioner() = default;
    /// Called before each step. False if the step is to go without it.
    virtual bool update(const Iterate& at) = 0;
    virtual Vector solve(const Vector& gradient) const = 0;
};

/// L-BFGS that remembers this many pairs of step and change of gradient.
std::unique_ptr<Solver> makeLbfgs(const Differentiable& f, std::size_t pairs,
                                  std::unique_ptr<Preconditioner> preconditioner = {});

} // namespace cutpoint
