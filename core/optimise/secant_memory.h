#pragma once

#include "core/optimise/differentiable.h"

#include <deque>

namespace cutpoint {

/// A step, and the change of gradient that it met. Coordinates that did not move are left out: L1 holds them at zero.
struct Secant {
    Secant(const Iterate& before, const Iterate& after)
        : step(after.position - before.position),
          change((step.array() != 0).select(after.gradient - before.gradient, 0)), product(step.dot(change)) {}

    /// The inverse of the curvature.
    double rate() const { return product / change.squaredNorm(); }

    Vector step;
    Vector change;
    double product;
};

/// The memory of L-BFGS: the last few secants, which correct a first guess at the inverse Hessian (Nocedal, 1980).
class SecantMemory {
public:
    explicit SecantMemory(std::size_t capacity) : capacity_(capacity) {}

    void remember(const Iterate& before, const Iterate& after);
    void clear() { secants_.clear(); }
    bool empty() const { return secants_.empty(); }
    const Secant& last() const { return secants_.front(); }

    /// The inverse Hessian times a gradient, by the two-loop recursion. `guess` gives the same for the first guess.
    Vector solve(Vector gradient, const std::function<Vector(const Vector&)>& guess) const;

private:
    std::size_t capacity_;
    std::deque<Secant> secants_; ///< the newest first
};

} // namespace cutpoint
