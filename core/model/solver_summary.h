#pragma once

#include "core/model/family.h"

// What all families that are trained by a solver say and offer. Their progress must name the solver.

namespace cutpoint {

Steps epochSteps();

/// For a solver that diverged or ran out of epochs. `typed` is what the user gave.
std::optional<Warning> solverWarning(const SolverSettings& typed, const Progress& progress);

/// Throws an InputError unless the weights that are to be saved are finite.
void requireSavable(bool finite);

/// For the status line: "Newton converged at epoch 5".
QString solverOutcome(const Progress& progress);
/// For a report's methods: which solver ran, and how it ended.
QStringList solverSentences(const Fit& fit);
/// For `cutpoint run`.
QJsonObject solverReport(const Progress& progress);

SweepKind learningRateSweep();
/// Of L1 if the fit has one, else of L2.
SweepKind penaltySweep();

} // namespace cutpoint
