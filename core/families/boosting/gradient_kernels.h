#pragma once

#include "core/trees/gradient_sums.h"

#include <span>

namespace cutpoint {

/// `logLossGradients` takes rows in multiples of this.
constexpr std::size_t gradientLanes = 16;

/// The derivatives of the weighted log loss by each margin: w·(p − y) and w·p·(1 − p), where p is the softmax of a
/// row's margins. Two classes have one margin, the positive's; the other counts as 0. `margins` and `gradients` have an
/// array for each output, `stride` apart.
void logLossGradients(std::span<const std::uint8_t> classes, std::span<const float> classWeights, const float* margins,
                      std::size_t stride, const GradientScale& scale, RowGradient* gradients);

} // namespace cutpoint
