#pragma once

#include "core/pipeline/sweep.h"

namespace cutpoint {

/// What a sweep will try.
struct SweepPlan {
    SweepKind kind = SweepKind::Penalty;
    Sweep outline; ///< its points have their values, and no scores yet
    Recipe recipe; ///< as it is swept, before the setting varies

    Recipe recipeAt(double value) const;
};

/// `trainingRows` is the least number that any of its fits can learn from.
SweepPlan planSweep(SweepKind kind, const Run& run, std::size_t trainingRows);

} // namespace cutpoint
