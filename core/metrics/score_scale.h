#pragma once

#include <cmath>

namespace cutpoint {

/// What a raw score is. Rows are ranked on raw scores; users see, and thresholds are given in, shown scores.
enum class ScoreScale { LogOdds, Probability, Margin };

inline bool showsProbability(ScoreScale scale) {
    return scale != ScoreScale::Margin;
}

inline double shownScore(ScoreScale scale, double raw) {
    return scale == ScoreScale::LogOdds ? 1 / (1 + std::exp(-raw)) : raw;
}

inline double defaultThreshold(ScoreScale scale) {
    return showsProbability(scale) ? 0.5 : 0;
}

/// The lowest raw score that is called positive at a threshold: `raw >= rawCut(scale, threshold)` is the one rule.
double rawCut(ScoreScale scale, double threshold);

} // namespace cutpoint
