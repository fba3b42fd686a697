#pragma once

#include "core/base/buffer.h"
#include "core/numeric/poll.h"

#include <optional>

namespace cutpoint {

/// A logistic regression on one number: the log-odds are intercept + slope · x.
struct LogisticLine {
    double intercept = 0;
    double slope = 0;
    double information = 0; ///< Σ p(1 − p) over the rows
    double centre = 0;      ///< the mean of x, with those weights
    double spread = 0;      ///< the sum of squares about it, likewise: one over the slope's variance

    /// How far one row moves the slope, to first order.
    double influence(double x, bool positive) const;
};

/// The maximum-likelihood line. Empty if x separates the classes, or the iteration does not settle.
std::optional<LogisticLine> fitLogisticLine(std::span<const double> x, BinaryLabelSpan y, const Poll& poll);
/// The same with the slope held at 1, which makes x an offset.
std::optional<LogisticLine> fitLogisticOffset(std::span<const double> x, BinaryLabelSpan y, const Poll& poll);

} // namespace cutpoint
