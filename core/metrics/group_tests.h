#pragma once

#include "core/metrics/tally.h"

#include <optional>

// Whether a number differs between groups, as R's tests say by default. Empty groups play no part, p-values are
// two-sided, and each result is empty where it is undefined.

namespace cutpoint {

/// Welch's t-test for two groups, and his analysis of variance for more: `t.test` and `oneway.test`.
std::optional<double> welchP(std::vector<SampleMoments> groups);

/// The difference of two means over the root of their mean variance, without its sign; of more groups, the mean over
/// all pairs.
std::optional<double> standardisedDifference(std::vector<SampleMoments> groups);

/// The ranks of each group among the values of them all.
struct RankSums {
    std::vector<double> counts;
    std::vector<double> sums;
    double ties = 0; ///< the sum of t³ − t over the runs of t equal values

    static RankSums of(std::span<const ValueTally> groups, const ValueTally& pooled);

    /// The chance that a value of this group exceeds one of the others; a tie counts half.
    std::optional<double> auc(std::size_t group) const;
    /// Wilcoxon's rank-sum test for two groups, and Kruskal and Wallis's for more: `wilcox.test` and `kruskal.test`.
    std::optional<double> p() const;
};

} // namespace cutpoint
