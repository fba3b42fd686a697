#pragma once

#include "core/families/linear/solvers/objective.h"

namespace cutpoint {

/// Tries the whole of a step first. If that is much too long or too short, it finds a better length from the margins
/// at both ends, without reading the matrix. So a search costs one pass, or at most two.
class LineSearch {
public:
    explicit LineSearch(const Objective& f) : f_(f) {}

    /// Moves `at` towards `target`, and returns the share of the step that it took: 0 if the step does not lead down.
    double move(Iterate& at, Vector target);

    /// Where the last move began.
    const Iterate& previous() const { return other_; }

private:
    double slopeAt(const Iterate& from, const Vector& step, double length) const;
    double bestLength(const Iterate& from, const Vector& step, double startSlope, double endSlope) const;

    const Objective& f_;
    Iterate other_;
};

} // namespace cutpoint
