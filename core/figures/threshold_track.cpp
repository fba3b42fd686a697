#include "core/figures/threshold_track.h"

#include "core/figures/axes.h"
#include "core/metrics/score_bins.h"

namespace cutpoint {

ThresholdTrack thresholdTrack(const ThresholdTable& scores, std::size_t bins) {
    const Range range = shownRange(scores);
    std::vector<double> edges = range.steps(bins + 1);
    if (!showsProbability(scores.scale())) {
        edges.back() = std::numeric_limits<double>::max();
        edges.front() = -edges.back();
    }
    ThresholdTrack track{.min = range.min, .max = range.max, .falling = scores.scale() == ScoreScale::Falling};
    for (const ClassCounts& bin : scoreHistogram(scores, edges)) {
        track.positives.push_back(bin.positives);
        track.negatives.push_back(bin.negatives);
    }
    return track;
}

} // namespace cutpoint
