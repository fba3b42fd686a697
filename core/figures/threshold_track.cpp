#include "core/figures/threshold_track.h"

#include "core/figures/axes.h"

namespace cutpoint {

ThresholdTrack thresholdTrack(const ThresholdTable& scores, std::size_t bins) {
    ThresholdTrack track{.positives = std::vector<std::size_t>(bins), .negatives = std::vector<std::size_t>(bins)};
    if (!showsProbability(scores.scale())) {
        const Range range = rawRange(scores).padded();
        track.min = range.min;
        track.max = range.max;
    }
    Confusion above;
    for (std::size_t bin = bins; bin-- > 0;) {
        const Confusion from =
            bin > 0 ? scores.at(track.edge(bin)) : Confusion{scores.positives().size(), scores.negatives().size()};
        track.positives[bin] = from.tp - above.tp;
        track.negatives[bin] = from.fp - above.fp;
        above = from;
    }
    return track;
}

} // namespace cutpoint
