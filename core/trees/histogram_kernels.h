#pragma once

#include "core/trees/binned_rows.h"
#include "core/trees/gradient_sums.h"

namespace cutpoint {

/// Adds the gradient of each of these rows to each of its slots, and returns their sum. `gradients` is by row of the
/// matrix.
GradientSums addToHistograms(const BinnedRows& binned, RowSpan rows, const RowGradient* gradients,
                             const GradientScale& scale, GradientSums* histograms);

} // namespace cutpoint
