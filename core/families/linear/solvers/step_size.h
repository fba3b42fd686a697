#pragma once

#include "core/families/linear/solvers/objective.h"

namespace cutpoint {

/// The most that a row of weight 1 can curve the loss. Hinge loss has no such bound, and borrows the logistic one.
constexpr double steepestCurvature = 0.25;

/// An estimate of the largest curvature of the mean loss, in any direction and at any weights.
double largestCurvature(const Objective& f);

/// Whether the solver may set its rate as it goes.
inline bool hasFreeRate(const SolverSettings& settings) {
    return !settings.learningRate && settings.schedule == Schedule::Auto;
}

/// The share of the first learning rate that a schedule leaves after this many epochs.
inline double scheduled(Schedule schedule, int epochs) {
    return schedule == Schedule::Decaying ? 10.0 / (10 + epochs) : 1;
}

} // namespace cutpoint
