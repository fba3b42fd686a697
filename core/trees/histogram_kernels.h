#pragma once

#include "core/trees/binned_rows.h"
#include "core/trees/gradient_sums.h"

namespace cutpoint {

/// Adds the gradient of each of these rows to each of its slots, and returns their sum. `gradients` is by row of the
/// matrix.
GradientSums addToHistograms(const BinnedRows& binned, RowSpan rows, const RowGradient* gradients,
                             const GradientScale& scale, GradientSums* histograms);

/// What the cuts of one leaf are judged by, in the units of the scale.
struct CutRules {
    GradientScale scale;
    GradientSums whole;
    double l2 = 0;
    double minHessian = 0; ///< of either side
    std::size_t minLeaf = 1;
};

struct Cut {
    double gain = 0;
    std::uint32_t lastSlot = 0; ///< that goes left
    GradientSums left{};
};

/// The first of the best cuts between the slots of one feature. A cut gains G²/(H + l2) on each side, less the same of
/// the whole, where G and H sum gradients and Hessians. Empty unless it gains more than `toBeat`.
std::optional<Cut> bestCut(std::span<const GradientSums> slots, const CutRules& rules, double toBeat);

} // namespace cutpoint
