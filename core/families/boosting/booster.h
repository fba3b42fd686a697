#pragma once

#include "core/families/boosting/boosted_trees.h"

namespace cutpoint {

/// Gradient boosting of the log loss (Friedman, 2001) with Newton steps, one round at a time.
class Booster {
public:
    /// Learns from these rising rows of the matrix, which must outlive it.
    Booster(const BinnedRows& binned, const ClassIds& classes, const std::vector<double>& classWeights, RowSpan rows,
            const GradientGrowth& growth);

    /// Null if the job is stopped first, and the booster is then of no further use.
    std::shared_ptr<const BoostingRound> nextRound(const Job& job);

private:
    std::size_t stride_; ///< the rows, rounded up for the kernel
    std::vector<std::uint8_t> classes_;
    std::vector<float> classWeights_;
    GradientScale scale_;
    Buffer<float> margins_;         ///< by output, then row
    Buffer<RowGradient> gradients_; ///< the same
    std::vector<GradientGrower> growers_;
};

/// The margins of a model that knows only the classes' weighted shares of these rows.
std::vector<double> startingMargins(const ClassIds& classes, const std::vector<double>& classWeights);

} // namespace cutpoint
