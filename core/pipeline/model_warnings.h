#pragma once

#include "core/pipeline/run.h"

namespace cutpoint {

Remedy firthRemedy();
/// The setting most likely to bring a fit that ran out of epochs to its optimum.
Remedy convergenceRemedy(const SolverSettings& solver, const LinearFit& fit);

/// How the fits of a run ended, folds included, and whether its probabilities can be taken at face value.
Warnings modelWarnings(const Run& run);

} // namespace cutpoint
