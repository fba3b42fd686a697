#include "core/metrics/uncertainty.h"

#include "core/metrics/distributions.h"
#include "core/numeric/parallel.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace cutpoint {
namespace {

/// The share of the rising `scores` that lie below `score`; ties count half.
double shareBelow(std::span<const double> scores, double score) {
    const auto below = std::ranges::lower_bound(scores, score);
    const auto upTo = below != scores.end() && *below == score ? std::upper_bound(below, scores.end(), score) : below;
    return ((below - scores.begin()) + (upTo - scores.begin())) / (2.0 * scores.size());
}

/// The score of the first negative row that would take the false positive rate beyond this. Empty if there is none.
std::optional<double> cutAt(const ThresholdTable& table, double fpr) {
    const std::span<const double> negatives = table.negatives();
    const auto passed = static_cast<std::size_t>(fpr * negatives.size() + 1e-9);
    return passed < negatives.size() ? std::optional(negatives[negatives.size() - 1 - passed]) : std::nullopt;
}

/// The height of the ROC at a false positive rate. Tied scores make a slope, and a vertical step counts at its top.
double recallAt(const ThresholdTable& table, double fpr) {
    const std::optional<double> score = cutAt(table, fpr);
    if (!score)
        return 1;
    const double allowed = fpr * table.negatives().size();
    const Confusion with = table.atRaw(*score);
    const Confusion without = table.atRaw(std::nextafter(*score, HUGE_VAL));
    const double along = std::max(0.0, allowed - without.fp) / (with.fp - without.fp);
    return (without.tp + along * (with.tp - without.tp)) / with.positives();
}

} // namespace

Scores placements(std::span<const double> raw, BinaryLabelSpan labels) {
    const ThresholdTable table(raw, labels, ScoreScale::Margin);
    Scores shares(raw.size());
    parallelBlocks(raw.size(), 1 << 14, [&](std::size_t begin, std::size_t end) {
        for (std::size_t row = begin; row < end; ++row)
            shares[row] =
                labels[row] ? shareBelow(table.negatives(), raw[row]) : 1 - shareBelow(table.positives(), raw[row]);
    });
    return shares;
}

std::optional<AucComparison> compareAucs(std::span<const double> first, std::span<const double> second,
                                         BinaryLabelSpan labels, const Clusters& clusters) {
    return comparePlacements(placements(first, labels), placements(second, labels), labels, clusters);
}

std::optional<AucComparison> comparePlacements(const Scores& ofFirst, const Scores& ofSecond, BinaryLabelSpan labels,
                                               const Clusters& clusters) {
    const double positives = std::ranges::count(labels, 1);
    const std::array<double, 2> rows = {labels.size() - positives, positives};
    if (rows[0] < 2 || rows[1] < 2)
        return {};

    AucComparison result;
    for (std::size_t row = 0; row < labels.size(); ++row) {
        result.first += labels[row] * ofFirst[row];
        result.second += labels[row] * ofSecond[row];
    }
    result.first /= positives;
    result.second /= positives;
    const double difference = result.first - result.second;

    if (!clusters.empty()) {
        Scores differences(labels.size());
        std::ranges::transform(ofFirst, ofSecond, differences.begin(), std::minus());
        const std::optional<ClusteredError> error = placementError(std::move(differences), labels, clusters);
        if (!error)
            return {};
        result.interval = {difference - error->reach(), difference + error->reach()};
        result.z = difference == 0 ? 0 : difference / error->value;
        result.p = error->p(difference);
        return result;
    }
    double variance = 0;
    for (std::size_t row = 0; row < labels.size(); ++row) {
        const double deviation = ofFirst[row] - ofSecond[row] - difference;
        variance += deviation * deviation / (rows[labels[row]] * (rows[labels[row]] - 1));
    }
    const double error = std::sqrt(variance);
    result.interval = {difference - z95 * error, difference + z95 * error};
    result.z = difference == 0 ? 0 : difference / error;
    result.p = normalP(result.z);
    return result;
}

std::optional<ClusteredError> placementError(Scores placed, BinaryLabelSpan labels, const Clusters& clusters) {
    const ClassIds classes({labels.begin(), labels.end()}, 2);
    if (classes.rarest() == 0)
        return {};
    centreWithinClasses(placed, classes);
    for (std::size_t row = 0; row < placed.size(); ++row)
        placed[row] /= static_cast<double>(classes.counts()[labels[row]]);
    return ClusteredError::of(placed, classes, clusters);
}

std::vector<RocBandPoint> rocBand(const ThresholdTable& table, int points) {
    std::vector<RocBandPoint> band;
    if (table.positives().empty() || table.negatives().empty())
        return band;
    for (int point = 0; point < points; ++point) {
        const double fpr = static_cast<double>(point) / (points - 1);
        const double recall = recallAt(table, fpr);
        // Both classes are samples: the positives blur the height, and the negatives blur where it is read.
        const ClusteredCounts clustered = table.clustered(table.atRaw(cutAt(table, fpr).value_or(-HUGE_VAL)));
        const Interval height = wilson(recall, table.positives().size() / clustered.designEffect(Metric::Recall));
        const Interval place = wilson(fpr, table.negatives().size() / clustered.designEffect(Metric::Fpr));
        const double down = clustered.errorOfSum(recall - height.low, recall - recallAt(table, place.low));
        const double up = clustered.errorOfSum(height.high - recall, recallAt(table, place.high) - recall);
        band.push_back({fpr, {std::max(0.0, recall - down), std::min(1.0, recall + up)}});
        // Where the recall reaches 1 the design effect jumps to its bound, but a ROC never falls.
        if (table.clusters() && point > 0)
            band.back().recall.low = std::max(band.back().recall.low, band[point - 1].recall.low);
    }
    return band;
}

OddsRatio waldOddsRatio(double coefficient, double standardError, std::optional<double> degrees) {
    const double z = coefficient / standardError;
    if (degrees == 0)
        return {std::exp(coefficient), {0, HUGE_VAL}, z, 1};
    const double reach = (degrees ? t95(*degrees) : z95) * standardError;
    return {std::exp(coefficient),
            {std::exp(coefficient - reach), std::exp(coefficient + reach)},
            z,
            degrees ? fTestP(z * z, 1, *degrees) : normalP(z)};
}

} // namespace cutpoint
