#include "core/figures/axes.h"

#include <algorithm>
#include <cmath>

namespace cutpoint {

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

Range bulkRange(std::span<const double> sorted) {
    if (sorted.empty())
        return {};
    const std::size_t tail = (sorted.size() + 80) / 100;
    const Range core{sorted[tail], sorted[sorted.size() - 1 - tail]};
    const double reach = core.length() > 0 ? core.length() : std::numeric_limits<double>::max();
    Range range;
    range.include(*std::ranges::lower_bound(sorted, core.min - reach));
    range.include(*(std::ranges::upper_bound(sorted, core.max + reach) - 1));
    return range;
}

Range rawRange(const ThresholdTable& scores) {
    Range range = bulkRange(scores.positives());
    range.include(bulkRange(scores.negatives()));
    if (range.padded(2).contains(0))
        range.include(0);
    return range;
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
