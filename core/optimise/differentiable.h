#pragma once

#include "core/numeric/vector.h"

#include <cmath>

namespace cutpoint {

/// A position, and what one pass over the rows finds there.
struct Iterate {
    Vector position;
    Vector gradient;      ///< of all but the L1 penalty
    RowValues margins;    ///< kept by linear models, whose line search needs nothing else
    double value = 0;     ///< what the solver minimises: the objective, with any hinge smoothed
    double objective = 0; ///< what the user asked for
    bool noTrainingError = false;
};

/// What the solvers minimise: a differentiable loss + Σ l1·|w| + ½·Σ l2·w², with a pair of penalties for each
/// coordinate.
class Differentiable {
public:
    Differentiable(Vector lasso, Vector ridge, Poll check);
    virtual ~Differentiable() = default;

    /// Fills in the rest of an iterate from its position.
    virtual void evaluate(Iterate& at) const = 0;
    /// The same without the gradient.
    virtual void measure(Iterate& at) const = 0;
    /// The derivative of the loss along the step between two evaluated points, at `length` times that step. By
    /// default this evaluates the gradient there.
    virtual double lossSlope(const Iterate& from, const Iterate& to, double length) const;
    virtual bool isConvex() const { return false; }
    /// The residual in the user's coordinates, if the solver works in others.
    virtual double scaledResidual(const Iterate& at) const { return residual(at); }

    double penalty(const Vector& position) const;
    /// The proximal operator of L1, for a step at this rate.
    Vector shrunk(const Vector& position, double rate) const;
    /// The subgradient of minimum norm, which is zero at an optimum.
    Vector subgradient(const Iterate& at) const;
    /// Its largest component.
    double residual(const Iterate& at) const;

    Vector l1;
    Vector l2;
    bool hasL1;
    bool penalised;
    Poll poll;
};

Vector minNormSubgradient(const Vector& position, const Vector& gradient, const Vector& l1);

/// The minimiser of ½·(w − value)² + threshold·|w|.
inline double softThreshold(double value, double threshold) {
    return std::abs(value) <= threshold ? 0 : value - std::copysign(threshold, value);
}

} // namespace cutpoint
