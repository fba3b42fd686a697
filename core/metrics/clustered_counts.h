#pragma once

#include "core/metrics/confusion.h"

#include <array>

namespace cutpoint {

/// How the four counts of a confusion matrix are shared among clusters, such as patients: all that the variance of a
/// share needs. With no cluster added, it stands for independent rows.
class ClusteredCounts {
public:
    /// A number for each Outcome.
    using Weights = std::array<double, 4>;

    ClusteredCounts() = default;
    /// From the sums over the clusters of their counts, and of the products of those.
    ClusteredCounts(const Weights& totals, const std::array<Weights, 4>& products)
        : totals_(totals), products_(products) {}

    /// Adds the counts of one cluster. A negative `weight` takes them away again.
    void add(const Confusion& cluster, double weight = 1);

    /// How many rows of the denominator are worth one independent row, for the share of them in the numerator. That is
    /// the design effect, raised for its own uncertainty as by Korn and Graubard (1998). It is never under 1, and
    /// never more than if the rows of a cluster were all alike.
    double designEffect(const std::vector<Outcome>& numerator, const std::vector<Outcome>& denominator) const;
    double designEffect(Metric share) const { return designEffect(info(share).numerator, info(share).denominator); }
    /// For the share of all rows that a metric divides by: the positive rows of recall, the called rows of precision.
    double designEffectAmongAll(Metric share) const {
        return designEffect(info(share).denominator, info(Metric::Accuracy).denominator);
    }

    /// Combines an error in recall with one in specificity. Clusters with rows of both classes make them correlate; a
    /// negative correlation would narrow an interval, and counts as 0.
    double errorOfSum(double ofRecall, double ofSpecificity) const;

    ClusteredCounts withClassesSwapped() const;

private:
    double classCorrelation() const;
    double total(const Weights& weights) const;
    /// The sum over the clusters of the product of two weighted sums of their counts.
    double product(const Weights& first, const Weights& second) const;
    /// Weighs a cluster's counts into its numerator less what the overall share makes of its denominator.
    Weights residual(const std::vector<Outcome>& numerator, const std::vector<Outcome>& denominator) const;

    Weights totals_{};
    std::array<Weights, 4> products_{};
};

} // namespace cutpoint
