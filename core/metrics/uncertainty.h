#pragma once

#include "core/metrics/clustered_error.h"
#include "core/metrics/threshold_table.h"

// Every interval is at 95%, and every p-value is two-sided.

namespace cutpoint {

struct AucComparison {
    double first = 0;
    double second = 0;
    Interval interval; ///< of `first - second`
    double z = 0;
    double p = 1;
};

/// DeLong's paired test of two sets of scores for the same rows, with Obuchowski's variance for clusters. Empty unless
/// each class has two rows, or two clusters.
std::optional<AucComparison> compareAucs(std::span<const double> first, std::span<const double> second,
                                         BinaryLabelSpan labels, const Clusters& clusters = {});

/// For each row, the share of the other class that it is rightly ranked against. Over either class, the mean is the
/// AUC.
Scores placements(std::span<const double> raw, BinaryLabelSpan labels);
/// `compareAucs` from placements, which serve for every pair among several sets of scores.
std::optional<AucComparison> comparePlacements(const Scores& ofFirst, const Scores& ofSecond, BinaryLabelSpan labels,
                                               const Clusters& clusters = {});
/// Of an AUC from its placements, or of the difference of two from the differences of theirs.
std::optional<ClusteredError> placementError(Scores placed, BinaryLabelSpan labels, const Clusters& clusters);

struct RocBandPoint {
    double fpr = 0;
    Interval recall;
};

/// A pointwise band round the ROC, by rising false positive rate. None for rows of one class. Its cost grows with
/// `points`, not with the rows.
std::vector<RocBandPoint> rocBand(const ThresholdTable& table, int points = 101);

struct OddsRatio {
    double value = 1;
    Interval interval;
    double z = 0;
    double p = 1;
};

/// Wald's interval and test for one coefficient of a logistic model. With `degrees` of freedom, by Student's t.
/// With 0 of them nothing is ruled out: the interval is from 0 to infinity, and p is 1.
OddsRatio waldOddsRatio(double coefficient, double standardError, std::optional<double> degrees = {});

} // namespace cutpoint
