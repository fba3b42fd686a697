#pragma once

#include "core/metrics/threshold_table.h"

namespace cutpoint {

/// What a threshold moves along: a range of shown scores, and the rows of each class in equal bins of it.
struct ThresholdTrack {
    double min = 0;
    double max = 1;
    std::vector<std::size_t> positives;
    std::vector<std::size_t> negatives;
    bool falling = false; ///< the rows that are called positive lie below the threshold

    /// The shown score at which a bin begins; the last one ends at `edge(positives.size())`.
    double edge(std::size_t bin) const { return min + (max - min) * bin / positives.size(); }
};

/// Probabilities run from 0 to 1. Margins run over their own range, with far outliers counted in the end bins.
/// Quick at any size: a binary search for each bin.
ThresholdTrack thresholdTrack(const ThresholdTable& scores, std::size_t bins);

} // namespace cutpoint
