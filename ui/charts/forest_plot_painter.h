#pragma once

#include "core/figures/risk/forest_plot.h"
#include "ui/charts/canvas.h"

namespace cutpoint {

/// Fills the room with the table and its intervals. Where room is short the text gets smaller, and then columns give
/// way. If rows are left over, a file says how many; the screen shows those from `firstRow`, and leaves room for a
/// scroll bar. Returns how many rows it shows.
int paintForestPlot(const Canvas& canvas, const ForestPlot& plot, const Axis& axis, const QRectF& room, int firstRow);

/// The height at which its rows are well spaced, for text of this size.
double naturalHeight(const ForestPlot& plot, int textSize);

} // namespace cutpoint
