#pragma once

#include "core/figures/figure.h"

#include <limits>

namespace cutpoint {

/// The extent of some numbers. It starts empty, and ignores those that are not finite.
struct Range {
    double min = std::numeric_limits<double>::infinity();
    double max = -std::numeric_limits<double>::infinity();

    bool empty() const { return min > max; }
    double length() const { return max - min; }
    bool contains(double value) const { return value >= min && value <= max; }
    /// The value a share of the way from `min` to `max`.
    double at(double share) const { return std::lerp(min, max, share); }
    /// Evenly spaced values from `min` to `max`: two or more.
    std::vector<double> steps(std::size_t count) const;

    void include(double value);
    void include(const Range& other);
    /// Wider at each end by a share of its length; never empty or a single point.
    Range padded(double share = 0.02) const;
};

/// The range of the values, less the few outliers that would squeeze the rest into a corner.
Range bulkRange(std::span<const double> values);
/// The range of some losses, less a spike or a divergence far above both the first and the median.
Range lossRange(std::vector<double> losses);
/// Each end moves out to a round number, by at most a twentieth of the length. An axis then holds still while its model
/// changes a little.
Range roundedOutwards(const Range& range);
/// The raw scores of both classes, less outliers, and 0 unless all lie far from it.
Range rawRange(const ThresholdTable& scores);
/// What a threshold can usefully be.
Range shownRange(const ThresholdTable& scores);

Axis axisOver(const QString& title, const Range& range, Axis::Format format = Axis::Format::Number);
/// From 0% to 100%.
Axis shareAxis(const QString& title);
/// The names from the top down; `placeOf` says where each one is.
Axis listAxis(const QStringList& names);
inline double placeOf(qsizetype index, qsizetype count) {
    return static_cast<double>(count - 1 - index);
}

} // namespace cutpoint
