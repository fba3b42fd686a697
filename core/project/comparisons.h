#pragma once

#include "core/project/project.h"

namespace cutpoint {

/// The recipe with each of the classic solvers that can fit its model, on their own default steps.
std::vector<PinnedRecipe> solverRace(const Recipe& recipe);

/// The recipe with no penalty, L1, L2 and both, at its own strength if one was given.
std::vector<PinnedRecipe> penaltyComparison(const Recipe& recipe);

/// The run under a short name that tells it from those already pinned.
PinnedRecipe pinnedRecipe(const Run& run, const std::vector<PinnedRecipe>& others);

} // namespace cutpoint
