#pragma once

#include "core/figures/risk/forest_plot.h"
#include "ui/charts/canvas.h"

namespace cutpoint {

/// Fills the room with the table and its intervals. Where room is short the text gets smaller, then columns give way,
/// and last the lowest rows, which it says.
void paintForestPlot(const Canvas& canvas, const ForestPlot& plot, const Axis& axis, const QRectF& room);

/// The height at which its rows are well spaced, for text of this size.
double naturalHeight(const ForestPlot& plot, int textSize);

} // namespace cutpoint
