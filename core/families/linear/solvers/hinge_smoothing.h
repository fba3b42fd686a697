#pragma once

#include "core/families/linear/solvers/objective.h"
#include "core/optimise/stopping.h"

namespace cutpoint {

/// The stopping rule for hinge loss with exact steps. It smooths the hinge of `f` at once, and sharpens it whenever the
/// solver stalls for `patience` epochs, until the smoothing adds less than the tolerance's share to the objective.
std::unique_ptr<StoppingRule> hingeSmoothing(Objective& f, Solver& solver, std::size_t patience, double tolerance);

} // namespace cutpoint
