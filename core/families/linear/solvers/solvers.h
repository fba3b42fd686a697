#pragma once

#include "core/base/random.h"
#include "core/families/linear/solvers/objective.h"
#include "core/optimise/solver.h"

// The solvers that rely on the model being linear.

namespace cutpoint {

/// SGD, mini-batch SGD, RMSprop, Adam or SAGA. With sparse data, only columns that are mostly filled should be centred.
std::unique_ptr<Solver> makeStochastic(const LinearObjective& f, const SolverSettings& settings, Random random);
std::unique_ptr<Solver> makeNewton(const Objective& f);
/// For softmax, whose whole Hessian is too large: L-BFGS supplies the curvature between the classes.
std::unique_ptr<Solver> makeBlockNewton(const LinearObjective& f);
std::unique_ptr<Solver> makeCoordinateDescent(const Objective& f);
std::unique_ptr<Solver> makeFirth(const Objective& f);

} // namespace cutpoint
