#pragma once

#include "ui/charts/canvas.h"
#include "ui/charts/ticks.h"

#include <QPicture>

// Axes and lines, by Qt Charts. Making a chart is slow and is only allowed on the UI thread, so all figures share the
// same two charts, and other threads get a recording of what they drew.

namespace cutpoint {

/// The axis lines, the grid and the tick labels of one plot.
class ChartAxes {
public:
    ChartAxes(const Canvas& canvas, const Mapping& mapping, const std::vector<Tick>& x, const std::vector<Tick>& y,
              const QFont& font);

    void paint(QPainter& painter) const;

    /// How far the labels stand from the plot.
    static constexpr double labelGap = 6;

private:
    QPicture picture_;
};

/// Draws lines that are given in pixels and lie within `area`.
void paintChartLines(const Canvas& canvas, const QRectF& area, const std::vector<QPolygonF>& lines, QPen pen);

} // namespace cutpoint
