#pragma once

#include "core/base/buffer.h"
#include "core/metrics/confusion.h"
#include "core/metrics/score_scale.h"

namespace cutpoint {

/// The counts when every row with this raw score or more is called positive.
struct OperatingPoint {
    double raw = 0;
    Confusion counts;
};

/// The raw scores of each class in rising order: the confusion matrix at any threshold is two binary searches.
class ThresholdTable {
public:
    ThresholdTable() = default;
    ThresholdTable(std::span<const double> raw, LabelSpan labels, ScoreScale scale);

    ScoreScale scale() const { return scale_; }
    std::span<const double> positives() const { return positives_; }
    std::span<const double> negatives() const { return negatives_; }
    std::size_t size() const { return positives_.size() + negatives_.size(); }

    /// `threshold` is a shown score.
    Confusion at(double threshold) const;

    /// From the highest score to the lowest, one point for each distinct score; beyond `most` points, thinned so
    /// that ROC and precision-recall curves keep their shape. Its cost grows with `most`, not with the rows.
    std::vector<OperatingPoint> curve(std::size_t most = 1500) const;

private:
    ScoreScale scale_ = ScoreScale::Margin;
    Scores positives_;
    Scores negatives_;
};

/// The metrics that no threshold changes. Each is empty where it is undefined.
struct Ranking {
    std::optional<double> rocAuc;
    std::optional<Interval> rocAucInterval; ///< DeLong, 95%
    std::optional<double> averagePrecision;
    std::optional<double> logLoss;
    std::optional<double> brier;
};
Ranking rank(const ThresholdTable& table);

} // namespace cutpoint
