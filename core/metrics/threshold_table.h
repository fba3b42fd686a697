#pragma once

#include "core/base/buffer.h"
#include "core/metrics/clustered_counts.h"
#include "core/metrics/score_scale.h"

#include <algorithm>
#include <memory>

namespace cutpoint {

class ClusterTable;

/// The counts when every row with this raw score or more is called positive.
struct OperatingPoint {
    double raw = 0;
    Confusion counts;
};

/// The raw scores of each class in rising order: the confusion matrix at any threshold is two binary searches.
class ThresholdTable {
public:
    ThresholdTable() = default;
    ThresholdTable(std::span<const double> raw, BinaryLabelSpan labels, ScoreScale scale,
                   const Clusters& clusters = {});

    ScoreScale scale() const { return scale_; }
    std::span<const double> positives() const { return std::span(scores_).subspan(negativeCount_); }
    std::span<const double> negatives() const { return std::span(scores_).first(negativeCount_); }
    std::size_t size() const { return scores_.size(); }

    Confusion at(const Threshold& threshold) const;
    Confusion atRaw(double cut) const;
    /// How counts that this table gave are shared among its clusters, for their intervals.
    ClusteredCounts clustered(const Confusion& counts) const;
    /// Null if the rows are independent.
    const ClusterTable* clusters() const { return clusters_.get(); }

    /// From the highest score to the lowest, one point for each distinct score; beyond `most` points, thinned so
    /// that ROC and precision-recall curves keep their shape. Its cost grows with `most`, not with the rows.
    std::vector<OperatingPoint> curve(std::size_t most = 1500) const;

    /// Calls `visit(OperatingPoint)` for every distinct score, from the highest to the lowest.
    template <class Visit>
    void forEachPoint(const Visit& visit) const {
        for (Confusion counts = nothingCalled(); counts.called() < size();) {
            const double raw = highestUncalled(counts);
            for (; counts.fn > 0 && positives()[counts.fn - 1] == raw; --counts.fn)
                ++counts.tp;
            for (; counts.tn > 0 && negatives()[counts.tn - 1] == raw; --counts.tn)
                ++counts.fp;
            visit(OperatingPoint{raw, counts});
        }
    }

    /// The raw score of the next row to be called positive as the threshold falls. There must be one.
    double highestUncalled(const Confusion& counts) const {
        return std::max(counts.fn > 0 ? positives()[counts.fn - 1] : -HUGE_VAL,
                        counts.tn > 0 ? negatives()[counts.tn - 1] : -HUGE_VAL);
    }

private:
    Confusion nothingCalled() const { return {.fn = positives().size(), .tn = negatives().size()}; }

    ScoreScale scale_ = ScoreScale::Margin;
    std::shared_ptr<const ClusterTable> clusters_;
    Scores scores_; ///< the negatives, then the positives
    std::size_t negativeCount_ = 0;
};

/// The metrics that no threshold changes. Each is empty where it is undefined.
struct Ranking {
    std::optional<double> rocAuc;
    std::optional<Interval> rocAucInterval; ///< at 95%: DeLong's, or Obuchowski's for clusters
    std::optional<double> averagePrecision;
    std::optional<double> logLoss;
    std::optional<double> brier;
};
Ranking rank(const ThresholdTable& table);
/// The same without the log loss and the Brier score, which take most of the time.
Ranking rankOrder(const ThresholdTable& table);

/// The AUC with `reach` on either side. Classes that do not overlap, or scores that all tie, have no variance, yet a
/// sample is never certain: then it is Wilson's interval for the independent rows of the `rarest` class.
Interval aucInterval(double auc, double reach, double rarest);

} // namespace cutpoint
