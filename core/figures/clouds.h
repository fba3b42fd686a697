#pragma once

#include "core/figures/plane.h"

namespace cutpoint {

/// Rows on a plane, with the label's names in the legend.
Cloud cloudOf(const ScoredRowsPtr& rows, const Plane& plane, const Label& label, Cloud::Colouring colouring);

/// Small dots for a stratified sample of the training rows that lie on the plane, a layer for each class.
std::vector<Dots> sampleSpecks(const Run& run, const Plane& plane, std::size_t sampleSize);

/// Adds the clouds. If the classes are too many for a legend, their names stand among their rows: first the class in
/// focus, then as many others as have room.
void addClouds(Figure& figure, const std::vector<Cloud>& clouds, int focus);

} // namespace cutpoint
