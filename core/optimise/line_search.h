#pragma once

#include "core/optimise/differentiable.h"

namespace cutpoint {

/// Tries the whole of a step first. If that is much too long or too short by the Wolfe conditions, it finds a better
/// length from slopes along the step. Linear models know those without reading the matrix, so a search costs them one
/// pass, or at most two.
class LineSearch {
public:
    explicit LineSearch(const Differentiable& f) : f_(f) {}

    /// Moves `at` towards `target`, and returns the share of the step that it took: 0 if the step does not lead down.
    double move(Iterate& at, Vector target);

    /// Where the last move began.
    const Iterate& previous() const { return other_; }

private:
    double slopeAt(const Iterate& from, const Vector& step, double length) const;
    double bestLength(const Iterate& from, const Vector& step, double startSlope, double endSlope) const;

    const Differentiable& f_;
    Iterate other_;
};

} // namespace cutpoint
