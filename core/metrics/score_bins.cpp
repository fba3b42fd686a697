#include "core/metrics/score_bins.h"

#include "core/metrics/cluster_table.h"

#include <cmath>
#include <limits>

namespace cutpoint {
namespace {

/// The counts when only scores above the threshold are called positive.
Confusion countsAbove(const ThresholdTable& table, double threshold) {
    return table.at(std::nextafter(threshold, std::numeric_limits<double>::infinity()));
}

double sumOfShown(ScoreScale scale, std::span<const double> scores, std::size_t begin, std::size_t end) {
    double sum = 0;
    for (std::size_t row = begin; row < end; ++row)
        sum += shownScore(scale, scores[row]);
    return sum;
}

} // namespace

std::vector<ClassCounts> scoreHistogram(const ThresholdTable& table, std::span<const double> edges) {
    std::vector<ClassCounts> bins;
    // The counts with the rows up to an edge called negative. The last bin holds its upper edge too.
    const auto countsAt = [&](std::size_t edge) {
        return edge + 1 < edges.size() ? table.at(edges[edge]) : countsAbove(table, edges[edge]);
    };
    const auto distance = [](std::size_t a, std::size_t b) { return std::max(a, b) - std::min(a, b); };
    Confusion lower;
    for (std::size_t edge = 0; edge < edges.size(); ++edge) {
        const Confusion upper = countsAt(edge);
        if (edge > 0)
            bins.push_back({distance(upper.fn, lower.fn), distance(upper.tn, lower.tn)});
        lower = upper;
    }
    return bins;
}

std::vector<ReliabilityBin> reliabilityBins(const ThresholdTable& table, int bins) {
    std::vector<ReliabilityBin> filled;
    if (!showsProbability(table.scale()))
        return filled;
    Confusion lower;
    for (int bin = 1; bin <= bins; ++bin) {
        const Confusion upper = countsAbove(table, static_cast<double>(bin) / bins);
        const std::size_t positives = upper.fn - lower.fn;
        if (const std::size_t rows = positives + upper.tn - lower.tn) {
            const double predicted = sumOfShown(table.scale(), table.positives(), lower.fn, upper.fn) +
                                     sumOfShown(table.scale(), table.negatives(), lower.tn, upper.tn);
            const double observed = static_cast<double>(positives) / rows;
            const ClusteredCounts clustered = table.clusters()
                                                  ? table.clusters()->between(lower.fn + lower.tn, upper.fn + upper.tn)
                                                  : ClusteredCounts();
            filled.push_back(
                {predicted / rows, observed, wilson(observed, rows / clustered.designEffect(Metric::Precision)), rows});
        }
        lower = upper;
    }
    return filled;
}

} // namespace cutpoint
