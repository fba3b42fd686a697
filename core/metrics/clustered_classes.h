#pragma once

#include "core/metrics/class_confusion.h"
#include "core/metrics/clustered_counts.h"

#include <span>

namespace cutpoint {

/// How a confusion matrix of many classes is shared among clusters. With no classes, it stands for independent rows.
class ClusteredClasses {
public:
    /// A row's true class and its call, which is the class count if it is undecided.
    struct Cell {
        std::uint8_t truth = 0;
        std::uint8_t called = 0;
    };

    ClusteredClasses() = default;
    /// `cells` are the rows of `counts`, one cluster after another, and `sizes` says how many each cluster has.
    ClusteredClasses(const ClassConfusion& counts, std::span<const Cell> cells, std::span<const std::size_t> sizes);

    ClusteredCounts againstRest(int id) const { return byClass_.empty() ? ClusteredCounts() : byClass_[id]; }
    double accuracyDesignEffect() const { return right_.designEffect(Metric::Accuracy); }
    /// The variance of the mean recall over what it would be if no cluster had rows of several classes; at least 1.
    double inflationOfMeans() const { return inflationOfMeans_; }

private:
    std::vector<ClusteredCounts> byClass_;
    ClusteredCounts right_; ///< with right calls as true positives, and wrong ones as false
    double inflationOfMeans_ = 1;
};

} // namespace cutpoint
