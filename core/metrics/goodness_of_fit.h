#pragma once

#include "core/base/buffer.h"
#include "core/base/job.h"
#include "core/metrics/confusion.h"

// Whether predicted probabilities agree with what happened.

namespace cutpoint {

struct ChiSquaredTest {
    double statistic = 0;
    std::size_t degrees = 0;
    double p = 1;

    static ChiSquaredTest of(double statistic, std::size_t degrees);
};

/// Hosmer and Lemeshow's test, for a model that was fitted to these rows. The groups are cut at the deciles of the
/// probabilities, and those that coincide count once. Empty if that leaves fewer than three.
std::optional<ChiSquaredTest> hosmerLemeshow(std::span<const double> probabilities, BinaryLabelSpan y);

struct CalibrationTerm {
    double value = 0;
    std::optional<Interval> interval; ///< Wald's, at 95%; none for too few clusters
};

/// The slope of a logistic regression on predicted log-odds. It is under 1 where they are too extreme.
std::optional<CalibrationTerm> calibrationSlope(std::span<const double> logOdds, BinaryLabelSpan y,
                                                const Clusters& clusters, const Job& job);
/// Calibration-in-the-large: the intercept with that slope held at 1. It is under 0 where they are too high.
std::optional<CalibrationTerm> calibrationIntercept(std::span<const double> logOdds, BinaryLabelSpan y,
                                                    const Clusters& clusters, const Job& job);

} // namespace cutpoint
