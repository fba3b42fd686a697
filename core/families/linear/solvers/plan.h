#pragma once

#include "core/families/linear/solvers/solvers.h"
#include "core/optimise/stochastic.h"

namespace cutpoint {

/// The settings with the solver, the epochs and the tolerance filled in. Throws an InputError if the solver cannot
/// take so many columns.
SolverSettings withDefaults(const SolverSettings& settings, const DesignMatrix& x, BinaryLabelSpan y,
                            const LinearSettings& model);

/// The same for softmax regression.
SolverSettings withDefaults(const SolverSettings& settings, const DesignMatrix& x, const ClassIds& y,
                            const LinearSettings& model);

/// How many epochs without progress show that a solver has stalled.
std::size_t patienceOf(SolverKind kind);

/// A typed rate applies to the scaled features as they are. Every other step is taken in the standard basis.
Basis basisFor(const SolverSettings& settings, const DesignMatrix& x, const std::vector<ColumnSpread>& spreads,
               const LinearSettings& model);

/// Any solver but Newton's method and coordinate descent.
std::unique_ptr<Solver> makeFirstOrder(const LinearObjective& f, const SolverSettings& settings, Random random);
std::unique_ptr<Solver> makeSolver(const Objective& f, const LinearSettings& model, const SolverSettings& settings,
                                   Random random);

} // namespace cutpoint
