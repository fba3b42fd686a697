#include "core/metrics/diagnostic.h"

#include "core/base/index_range.h"

#include <algorithm>
#include <cmath>

namespace cutpoint {

std::optional<DiagnosticEstimate> diagnosticEstimate(Metric metric, const Confusion& counts,
                                                     const ClusteredCounts& clustered) {
    if (const std::optional<Interval> interval = intervalOf(metric, counts, clustered))
        return DiagnosticEstimate{*valueOf(metric, counts), *interval};
    // With the classes swapped, an infinite ratio is 0 and has an interval.
    const Confusion swapped{counts.fp, counts.tp, counts.tn, counts.fn};
    if (const std::optional<Interval> inverse = intervalOf(metric, swapped, clustered.withClassesSwapped());
        inverse && info(metric).isLikelihoodRatio())
        return DiagnosticEstimate{HUGE_VAL, {1 / inverse->high, HUGE_VAL}};
    return {};
}

std::optional<DiagnosticEstimate> predictiveValueAt(Metric metric, const Confusion& counts,
                                                    const ClusteredCounts& clustered, double prevalence) {
    const bool called = metric == Metric::Precision;
    const auto likelihood = diagnosticEstimate(called ? Metric::LrPositive : Metric::LrNegative, counts, clustered);
    if (!likelihood)
        return {};
    const auto valueAt = [&](double likelihoodRatio) {
        const double negative = 1 / (1 + likelihoodRatio * prevalence / (1 - prevalence));
        return called ? 1 - negative : negative;
    };
    const auto [low, high] = std::minmax({valueAt(likelihood->interval.low), valueAt(likelihood->interval.high)});
    return DiagnosticEstimate{valueAt(likelihood->value), {low, high}};
}

std::vector<double> holmAdjusted(std::span<const double> p) {
    std::vector<std::size_t> order = indexRange<std::size_t>(p.size());
    std::ranges::sort(order, {}, [&](std::size_t index) { return p[index]; });
    std::vector<double> adjusted(p.size());
    double highest = 0;
    for (std::size_t rank = 0; rank < order.size(); ++rank) {
        highest = std::max(highest, static_cast<double>(p.size() - rank) * p[order[rank]]);
        adjusted[order[rank]] = std::min(1.0, highest);
    }
    return adjusted;
}

} // namespace cutpoint
