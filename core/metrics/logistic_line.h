#pragma once

#include "core/base/buffer.h"
#include "core/numeric/poll.h"

#include <array>
#include <optional>

namespace cutpoint {

/// A logistic regression on one number: the log-odds are level + slope · (x − centre).
struct LogisticLine {
    double level = 0;
    double slope = 0;
    double centre = 0;      ///< the mean of x, with each row weighted by p(1 − p)
    double information = 0; ///< the sum of those weights
    double spread = 0;      ///< their sum of squares about the centre: one over the slope's variance

    double intercept() const { return level - slope * centre; }
    /// How far one row moves the slope, to first order.
    double influence(double x, bool positive) const;
};

/// The maximum-likelihood line. Empty if x separates the classes, or the iteration does not settle.
std::optional<LogisticLine> fitLogisticLine(std::span<const double> x, BinaryLabelSpan y, const Poll& poll);
/// The same with the slope held at 1, which makes x an offset.
std::optional<LogisticLine> fitLogisticOffset(std::span<const double> x, BinaryLabelSpan y, const Poll& poll);
/// The line that best fits a target probability for each class, in place of 0 and 1. Empty if x is constant.
std::optional<LogisticLine> fitLogisticTargets(std::span<const double> x, BinaryLabelSpan y,
                                               const std::array<double, 2>& targets, const LogisticLine& start);

} // namespace cutpoint
