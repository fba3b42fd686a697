#pragma once

#include "core/metrics/threshold_table.h"

namespace cutpoint {

struct ClassCounts {
    std::size_t positives = 0;
    std::size_t negatives = 0;
};

/// The rows between each pair of rising `edges`, which are shown scores. A bin holds its lower edge, and the last
/// holds both. Its cost grows with the edges, not with the rows.
std::vector<ClassCounts> scoreHistogram(const ThresholdTable& table, std::span<const double> edges);

/// A point of the calibration plot.
struct ReliabilityBin {
    double predicted = 0; ///< the mean probability
    double observed = 0;  ///< the share of positive rows
    Interval interval;    ///< Wilson's, of `observed`
    std::size_t rows = 0;
};

/// Bins of equal width from 0 to 1, less the empty ones, as scikit-learn's `calibration_curve`. None for margins.
std::vector<ReliabilityBin> reliabilityBins(const ThresholdTable& table, int bins = 10);

} // namespace cutpoint
