#pragma once

#include "core/metrics/class_confusion.h"
#include "core/metrics/clustered_counts.h"

namespace cutpoint {

/// How a confusion matrix of many classes is shared among clusters. With no classes, it stands for independent rows.
class ClusteredClasses {
public:
    ClusteredClasses() = default;
    /// `right` has the right calls as true positives, and the wrong ones as false.
    ClusteredClasses(std::vector<ClusteredCounts> byClass, const ClusteredCounts& right, double inflationOfMeans)
        : byClass_(std::move(byClass)), right_(right), inflationOfMeans_(inflationOfMeans) {}

    ClusteredCounts againstRest(int id) const { return byClass_.empty() ? ClusteredCounts() : byClass_[id]; }
    double accuracyDesignEffect() const { return right_.designEffect(Metric::Accuracy); }
    /// The variance of the mean recall over what it would be if no cluster had rows of several classes; at least 1.
    double inflationOfMeans() const { return inflationOfMeans_; }

private:
    std::vector<ClusteredCounts> byClass_;
    ClusteredCounts right_;
    double inflationOfMeans_ = 1;
};

} // namespace cutpoint
