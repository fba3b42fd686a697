#pragma once

#include "core/base/buffer.h"
#include "core/metrics/clustered_counts.h"
#include "core/metrics/clustered_error.h"

namespace cutpoint {

/// Scored rows in rising order, each with its cluster, so that their ClusteredCounts at any threshold take a few steps.
class ClusterTable {
public:
    ClusterTable(std::span<const double> raw, BinaryLabelSpan labels, const Clusters& clusters);

    /// With the `below` lowest rows called negative.
    ClusteredCounts at(std::size_t below) const;
    /// Of the rows from one place in the order up to another, all called positive. Its cost grows with those rows.
    ClusteredCounts between(std::size_t begin, std::size_t end) const;
    /// Obuchowski's (1997). Empty where a class has too few clusters.
    const std::optional<ClusteredError>& aucError() const { return aucError_; }

private:
    /// The rising threshold passes a row.
    struct Step {
        Row cluster = 0;
        bool positive = false;
        std::array<std::uint32_t, 4> before{}; ///< the counts of its cluster, by Outcome
    };
    static void take(const Step& step, ClusteredCounts& counts);

    std::vector<Step> steps_;
    std::vector<ClusteredCounts> checkpoints_; ///< at even distances among the steps
    std::optional<ClusteredError> aucError_;
};

} // namespace cutpoint
