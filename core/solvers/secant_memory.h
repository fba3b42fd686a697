#pragma once

#include "core/solvers/objective.h"

#include <deque>

namespace cutpoint {

/// The last few steps and the changes of gradient that they met, which correct a first guess at the inverse Hessian
/// (Nocedal, 1980).
class SecantMemory {
public:
    explicit SecantMemory(std::size_t capacity) : capacity_(capacity) {}

    /// Coordinates that did not move are left out: L1 holds them at zero.
    void remember(const Iterate& before, const Iterate& after);
    void clear() { pairs_.clear(); }
    bool empty() const { return pairs_.empty(); }

    /// The inverse curvature met in the last step.
    double lastRate() const;

    /// Replaces a gradient by the inverse Hessian times it. `guess` does the same with the first guess.
    void solve(Vector& gradient, const std::function<void(Vector&)>& guess) const;

private:
    struct Pair {
        Vector step;
        Vector change;
        double product;
    };

    std::size_t capacity_;
    std::deque<Pair> pairs_; ///< the newest first
};

} // namespace cutpoint
