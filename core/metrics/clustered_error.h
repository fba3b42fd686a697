#pragma once

#include "core/base/classes.h"

#include <optional>

namespace cutpoint {

/// How many clusters of one size these are worth: (Σ size)² / Σ size².
double effectiveCount(const Clusters& clusters);
/// Of Student's t for a cluster-robust error, from the effective number of clusters. It is 0 if that is under 2.
double clusterDegrees(double effective);

/// The cluster-robust (sandwich) standard error of an estimate, and the degrees of freedom of Student's t for it.
struct ClusteredError {
    double value = 0;
    double degrees = 0;

    /// `squares` is the sum of the squares of how far each cluster moves the estimate. `clusters` is their effective
    /// number. Empty if that is under 2.
    static std::optional<ClusteredError> of(double squares, double clusters);
    /// From how far each row moves the estimate. The class with the fewest clusters sets the degrees of freedom. The
    /// error is never less than that of independent rows.
    static std::optional<ClusteredError> of(std::span<const double> influences, const ClassIds& classes,
                                            const Clusters& clusters);

    /// Half the width of the 95% interval.
    double reach() const;
    /// The two-sided p-value of an estimate, against 0.
    double p(double estimate) const;
};

/// Takes the mean of its class from each value.
void centreWithinClasses(std::span<double> values, const ClassIds& classes);

} // namespace cutpoint
