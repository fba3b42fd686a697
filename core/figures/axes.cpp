#include "core/figures/axes.h"

#include <algorithm>
#include <cmath>

namespace cutpoint {
namespace {

/// The limits beyond which a value is an outlier: the middle 98% or so, widened by half its length on each side.
Range fences(std::span<const double> sorted) {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    const std::size_t tail = (sorted.size() + 80) / 100;
    const Range core = sorted.empty() ? Range() : Range{sorted[tail], sorted[sorted.size() - 1 - tail]};
    if (tail == 0 || !(core.length() > 0))
        return {-infinity, infinity};
    return {core.min - core.length() / 2, core.max + core.length() / 2};
}

} // namespace

std::vector<double> Range::steps(std::size_t count) const {
    std::vector<double> values(count);
    for (std::size_t i = 0; i < count; ++i)
        values[i] = at(static_cast<double>(i) / static_cast<double>(count - 1));
    return values;
}

void Range::include(double value) {
    if (!std::isfinite(value))
        return;
    min = std::min(min, value);
    max = std::max(max, value);
}

void Range::include(const Range& other) {
    include(other.min);
    include(other.max);
}

Range Range::padded(double share) const {
    if (empty())
        return {0, 1};
    const double size = std::max(std::abs(min), std::abs(max));
    const bool point = length() <= size * 1e-12;
    const double margin = point ? std::max(0.5, size * 0.05) : max * share - min * share;
    // Beyond this, the length of the range would overflow.
    constexpr double largest = std::numeric_limits<double>::max() / 4;
    return {std::clamp(min - margin, -largest, largest / 2), std::clamp(max + margin, -largest / 2, largest)};
}

Range bulkRange(std::span<const double> values) {
    constexpr std::size_t sampled = 1000;
    std::vector<double> sample;
    for (std::size_t i = 0; i < values.size(); i += values.size() / sampled + 1)
        if (std::isfinite(values[i]))
            sample.push_back(values[i]);
    std::ranges::sort(sample);
    const Range limits = fences(sample);
    Range range;
    for (const double value : values)
        if (limits.contains(value))
            range.include(value);
    return range;
}

Range lossRange(std::vector<double> losses) {
    Range range;
    if (losses.empty())
        return range;
    const double first = losses.front();
    std::ranges::sort(losses);
    range.include(losses.front());
    range.include(std::min(losses.back(), 4 * std::max(first, losses[losses.size() / 2])));
    return range;
}

Range roundedOutwards(const Range& range) {
    const double step = std::exp2(std::floor(std::log2(range.length() / 20)));
    return std::isnormal(step) ? Range{std::floor(range.min / step) * step, std::ceil(range.max / step) * step} : range;
}

Range rawRange(const ThresholdTable& scores) {
    Range range;
    for (const auto sorted : {scores.positives(), scores.negatives()}) {
        if (sorted.empty())
            continue;
        const Range limits = fences(sorted);
        range.include(*std::ranges::lower_bound(sorted, limits.min));
        range.include(*(std::ranges::upper_bound(sorted, limits.max) - 1));
    }
    if (range.padded(2).contains(0))
        range.include(0);
    return range;
}

Range shownRange(const ThresholdTable& scores) {
    if (showsProbability(scores.scale()))
        return {0, 1};
    const Range raw = rawRange(scores).padded();
    return scores.scale() == ScoreScale::Falling ? Range{-raw.max, -raw.min} : raw;
}

Axis axisOver(const QString& title, const Range& range, Axis::Format format) {
    const Range shown = range.padded(0);
    return {title, shown.min, shown.max, format};
}

Axis shareAxis(const QString& title) {
    return {title, 0, 1, Axis::Format::Percent};
}

Axis listAxis(const QStringList& names) {
    return {.min = -0.6, .max = names.size() - 0.4, .categories = {names.rbegin(), names.rend()}};
}

} // namespace cutpoint
