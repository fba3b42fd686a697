#pragma once

#include "core/figures/plane.h"

namespace cutpoint {

/// Rows on a plane, with the label's names in the legend.
Cloud cloudOf(const ScoredRowsPtr& rows, const Plane& plane, const Label& label, Cloud::Colouring colouring);

/// Adds the clouds. Of more classes than a legend holds, it names amid their rows the class in focus and as many
/// others as have room.
void addClouds(Figure& figure, const std::vector<Cloud>& clouds, int focus);

} // namespace cutpoint
