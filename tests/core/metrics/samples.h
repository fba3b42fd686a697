#pragma once

#include "core/base/random.h"
#include "core/metrics/threshold_table.h"

namespace cutpoint::test {

struct ScoreSample {
    std::vector<double> scores;
    BinaryLabels labels;

    ThresholdTable table(ScoreScale scale = ScoreScale::Margin) const { return {scores, labels, scale}; }

    Confusion countAt(double cut) const {
        Confusion counts;
        for (std::size_t row = 0; row < scores.size(); ++row)
            ++(scores[row] >= cut ? (labels[row] ? counts.tp : counts.fp) : (labels[row] ? counts.fn : counts.tn));
        return counts;
    }
};

/// Rounding to `steps` a unit makes ties. The first four rows are two of each class.
inline ScoreSample randomScores(std::uint64_t seed, std::size_t rows, double steps) {
    Random random(seed);
    ScoreSample sample;
    for (std::size_t row = 0; row < rows; ++row) {
        sample.labels.push_back(row < 4 ? row % 2 : random.uniform() < 0.3);
        sample.scores.push_back(std::round(random.normal(sample.labels.back()) * steps) / steps);
    }
    return sample;
}

/// The rows that scikit-learn, statsmodels and pROC were given: scores with many ties.
inline ScoreSample tiedSample() {
    ScoreSample sample;
    for (int row = 0; row < 200; ++row) {
        sample.labels.push_back(row * 7 % 10 < 3);
        sample.scores.push_back(std::floor((row * 37 % 101 / 25.0 - 2.5 + 1.25 * sample.labels.back()) * 4) / 4);
    }
    return sample;
}

/// Other scores for the same rows, correlated with the first.
inline ScoreSample rivalSample() {
    ScoreSample sample = tiedSample();
    for (int row = 0; row < 200; ++row)
        sample.scores[row] = row * 53 % 89 / 32.0 + 0.5 * sample.labels[row] + sample.scores[row] / 2;
    return sample;
}

} // namespace cutpoint::test
