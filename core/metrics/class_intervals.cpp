#include "core/metrics/class_intervals.h"

#include "core/metrics/clustered_error.h"
#include "core/numeric/parallel.h"
#include "core/numeric/vector.h"

#include <algorithm>
#include <cmath>
#include <functional>

namespace cutpoint {
namespace {

/// One class's part in an average.
struct Part {
    int id = 0;
    double down = 0; ///< how far its interval reaches below its value, times its weight
    double up = 0;
    double mistakeInfluence = 0; ///< what one more mistake does to its F1, in standard errors
};

/// By the delta method, with the cells as independent counts.
double mistakeInfluence(const Confusion& counts) {
    const double f1 = *valueOf(Metric::F1, counts);
    const auto mistakes = static_cast<double>(counts.fp + counts.fn);
    return ratio(f1, std::sqrt(4 * (1 - f1) * (1 - f1) * static_cast<double>(counts.tp) + f1 * f1 * mistakes))
        .value_or(0);
}

/// The share of the other side that a row is rightly ranked against. Ties count half.
double placementOf(const ThresholdTable& table, double raw, bool positive) {
    const Confusion with = table.atRaw(raw);
    const Confusion without = table.atRaw(std::nextafter(raw, HUGE_VAL));
    return positive ? (with.tn + without.tn) / (2.0 * with.negatives())
                    : (with.tp + without.tp) / (2.0 * with.positives());
}

/// Of the sum of the influences of independent rows. A sample of each class is enough to find it.
double sampledVariance(const ClassIds& classes, const std::function<double(std::size_t)>& influenceOf) {
    constexpr std::size_t maxLookups = 50'000;
    const std::vector<std::size_t>& sizes = classes.counts();
    const std::size_t sampled = maxLookups / (sizes.size() * sizes.size());
    std::vector<std::vector<double>> influences(sizes.size());
    std::vector<std::size_t> seen(sizes.size());
    for (std::size_t row = 0; row < classes.size(); ++row)
        if (const int own = classes[row]; seen[own]++ % (1 + sizes[own] / (sampled + 1)) == 0)
            influences[own].push_back(influenceOf(row));
    double variance = 0;
    for (std::size_t id = 0; id < sizes.size(); ++id)
        if (influences[id].size() > 1) {
            const auto own = asVector(influences[id]).array();
            variance += static_cast<double>(sizes[id]) * (own - own.mean()).square().sum() /
                        static_cast<double>(own.size() - 1);
        }
    return variance;
}

} // namespace

std::optional<Interval> classInterval(Metric metric, const Confusion& counts, const ClusteredCounts& clustered) {
    if (metric != Metric::F1)
        return intervalOf(metric, counts, clustered);
    // F1 is 2J / (1 + J), where J is the share of true positives among them and the mistakes.
    const std::size_t rows = counts.tp + counts.fp + counts.fn;
    if (rows == 0)
        return {};
    using enum Outcome;
    const double effect = clustered.designEffect({TruePositive}, {TruePositive, FalsePositive, FalseNegative});
    const auto [low, high] = wilson(*ratio(counts.tp, rows), rows / effect);
    return Interval{2 * low / (1 + low), 2 * high / (1 + high)};
}

/// Variances are recovered from each class's own interval (MOVER; Zou and Donner, 2008). Recalls, and precisions, are
/// of separate rows. The F1 of two classes share the mistakes between them.
std::optional<Interval> averageInterval(Metric metric, const ClassConfusion& counts, const ClusteredClasses& clustered,
                                        bool byRows) {
    const std::optional<double> mean = macroAverage(metric, counts, byRows);
    if (!mean)
        return {};
    if (metric == Metric::Recall && byRows)
        return wilson(*mean, counts.decided() / clustered.accuracyDesignEffect()); // this is the accuracy
    std::vector<Part> parts;
    double total = 0;
    for (int id = 0; id < counts.classCount(); ++id) {
        const Confusion own = counts.againstRest(id);
        const std::optional<Interval> interval = classInterval(metric, own, clustered.againstRest(id));
        if (!interval && counts.actual(id) == 0)
            continue;
        const double weight = byRows ? static_cast<double>(counts.actual(id)) : 1;
        const double value = valueOf(metric, own).value_or(0);
        const auto [low, high] =
            interval.value_or(Interval{0, 1}); // a class that is never called could have any precision
        parts.push_back(
            {id, weight * (value - low), weight * (high - value), metric == Metric::F1 ? mistakeInfluence(own) : 0});
        total += weight;
    }
    double down = 0;
    double up = 0;
    for (const Part& one : parts)
        for (const Part& other : parts) {
            const auto shared = static_cast<double>(counts.count(one.id, other.id) + counts.count(other.id, one.id));
            const double correlation = one.id == other.id ? 1 : shared * one.mistakeInfluence * other.mistakeInfluence;
            down += correlation * one.down * other.down;
            up += correlation * one.up * other.up;
        }
    down *= clustered.inflationOfMeans();
    up *= clustered.inflationOfMeans();
    return Interval{std::max(0.0, *mean - std::sqrt(down) / total), std::min(1.0, *mean + std::sqrt(up) / total)};
}

/// DeLong's variance, for a sum of AUCs on the same rows.
std::optional<MeanAuc> meanAuc(const ScoreMatrix& raw, const ClassIds& classes, std::span<const ThresholdTable> tables,
                               std::span<const Ranking> rankings, const Clusters& clusters, bool byRows) {
    const std::vector<std::size_t>& sizes = classes.counts();
    const std::size_t count = sizes.size();
    std::vector<double> weights(count);
    double total = 0;
    double value = 0;
    std::size_t rarest = classes.size();
    for (std::size_t id = 0; id < count; ++id)
        if (const std::optional<double> auc = rankings[id].rocAuc) {
            total += weights[id] = byRows ? static_cast<double>(sizes[id]) : 1;
            value += weights[id] * *auc;
            rarest = std::min(rarest, sizes[id]);
        }
    if (total == 0)
        return {};
    value /= total;

    const auto influenceOf = [&](std::size_t row) {
        const auto own = static_cast<std::size_t>(classes[row]);
        double influence = 0;
        for (std::size_t id = 0; id < count; ++id)
            if (weights[id] > 0)
                influence += weights[id] / total * placementOf(tables[id], raw.columns[id][row], id == own) /
                             static_cast<double>(id == own ? sizes[id] : classes.size() - sizes[id]);
        return influence;
    };
    if (clusters.empty())
        return MeanAuc{value, aucInterval(value, z95 * std::sqrt(sampledVariance(classes, influenceOf)), rarest)};
    Scores influences(classes.size());
    parallelBlocks(influences.size(), 1 << 12, [&](std::size_t begin, std::size_t end) {
        for (std::size_t row = begin; row < end; ++row)
            influences[row] = influenceOf(row);
    });
    centreWithinClasses(influences, classes);
    const std::optional<ClusteredError> error = ClusteredError::of(influences, classes, clusters);
    return MeanAuc{value, error ? std::optional(aucInterval(value, error->reach(), error->degrees + 1)) : std::nullopt};
}

} // namespace cutpoint
