#pragma once

#include "core/families/linear/solvers/solver.h"

namespace cutpoint {

/// The settings with the solver, the epochs and the tolerance filled in. Throws an InputError if the solver cannot
/// take so many columns.
SolverSettings withDefaults(SolverSettings settings, const DesignMatrix& x, BinaryLabelSpan y,
                            const LinearSettings& model);

bool isStochastic(SolverKind kind);

/// A typed rate applies to the scaled features as they are. Every other step is taken in the standard basis.
Basis basisFor(const SolverSettings& settings, const DesignMatrix& x, const std::vector<ColumnSpread>& spreads,
               const LinearSettings& model);

std::unique_ptr<Solver> makeSolver(const Objective& f, const LinearSettings& model, const SolverSettings& settings,
                                   Random random);

} // namespace cutpoint
