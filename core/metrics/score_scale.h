#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>

namespace cutpoint {

/// What a raw score is. Rows are ranked on raw scores; users see, and thresholds are given in, shown scores.
enum class ScoreScale {
    LogOdds,
    Probability,
    Margin,
    Falling, ///< a measurement whose low values are the positive ones: the raw score is its negative
};

inline bool showsProbability(ScoreScale scale) {
    return scale == ScoreScale::LogOdds || scale == ScoreScale::Probability;
}

inline double shownScore(ScoreScale scale, double raw) {
    if (scale == ScoreScale::Falling)
        return -raw;
    return scale == ScoreScale::LogOdds ? 1 / (1 + std::exp(-raw)) : raw;
}

/// A raw score that can be sorted. One that is not a number is never called positive, so it ranks last.
inline double sortableScore(double raw) {
    constexpr double largest = std::numeric_limits<double>::max();
    return std::min(largest, std::max(-largest, raw)) + 0.0;
}

inline double defaultThreshold(ScoreScale scale) {
    return showsProbability(scale) ? 0.5 : 0;
}

/// The shown score from which rows are called positive. Many log-odds round to one probability near 0 and 1, so a
/// threshold that lies among them keeps its log-odds too. Pass it on whole, not as a double.
struct Threshold {
    Threshold(double shown = 0) : shown(shown) {}
    /// The threshold that calls exactly the rows with this raw score or more, where the next row has `nextLower`.
    static Threshold atRaw(ScoreScale scale, double raw, double nextLower);

    operator double() const { return shown; }

    double shown;
    std::optional<double> logOdds;
};

/// The lowest raw score that is called positive at a threshold: `raw >= rawCut(scale, threshold)` is the one rule.
double rawCut(ScoreScale scale, const Threshold& threshold);

} // namespace cutpoint
