#include "core/metrics/score_scale.h"

#include <limits>
#include <numeric>

namespace cutpoint {

Threshold Threshold::atRaw(ScoreScale scale, double raw, double nextLower) {
    Threshold threshold(shownScore(scale, raw));
    if (scale == ScoreScale::LogOdds && shownScore(scale, nextLower) == threshold.shown)
        threshold.logOdds = raw;
    return threshold;
}

double rawCut(ScoreScale scale, const Threshold& threshold) {
    if (scale != ScoreScale::LogOdds)
        return scale == ScoreScale::Falling ? -threshold.shown : threshold.shown;
    if (threshold.logOdds)
        return *threshold.logOdds;
    if (threshold <= 0 || threshold > 1)
        return std::copysign(std::numeric_limits<double>::infinity(), threshold - 0.5);
    // The logit of a rounded probability can miss the row that it came from, so search for the exact edge.
    double below = -1000;
    double reached = 1000;
    for (double middle = 0; middle > below && middle < reached; middle = std::midpoint(below, reached))
        (shownScore(scale, middle) >= threshold ? reached : below) = middle;
    return reached;
}

} // namespace cutpoint
