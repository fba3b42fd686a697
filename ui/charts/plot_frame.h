#pragma once

#include "ui/charts/category_labels.h"
#include "ui/charts/legend.h"
#include "ui/charts/qt_chart.h"

#include <QImage>

namespace cutpoint {

/// All that decides a frame. While it stays the same, one frame serves figure after figure.
struct FramePlan {
    QRectF room;
    Axis x;
    Axis y;
    Viewport shown;
    bool square = false;      ///< one unit is as long on both axes
    bool squareFrame = false; ///< the axes themselves are
    std::vector<LegendEntry> legend;
    int textSize = 0;
    int leastText = smallestText; ///< of the names of categories
    bool greyscale = false;
    bool operator==(const FramePlan&) const = default;
};

/// What surrounds the layers of a plot: legend, axes and their titles. It leaves the rest of its room to the plot.
class PlotFrame {
public:
    explicit PlotFrame(FramePlan plan);

    const FramePlan& plan() const { return plan_; }
    const Mapping& mapping() const { return mapping_; }
    /// The height that the plot could have, even if its shape makes it lower.
    double freeHeight() const { return free_.height(); }
    /// The text leaves the plot a narrow or low strip, or is too large for the names of its categories.
    bool isCrowded() const;
    QRectF titleBox(Qt::Orientation axis) const;

    /// Paint it first. From its second time on the screen, it is an opaque image that covers the whole canvas.
    void paint(const Canvas& canvas);

private:
    void paintParts(const Canvas& canvas);
    void layOut(const QRectF& room);
    void labelAxes(QSizeF plot);
    QSizeF shaped(QSizeF free);

    FramePlan plan_;
    QFont tickFont_;
    Mapping mapping_;
    QRectF room_; ///< less the legend
    QSizeF free_;
    Legend legend_;
    QPointF legendCorner_;
    TextBlock xTitle_;
    TextBlock yTitle_;
    std::vector<Tick> xTicks_;
    std::vector<Tick> yTicks_;
    CategoryLabels xNames_;
    CategoryLabels yNames_;
    QMarginsF margins_; ///< round the plot, for labels and titles
    std::optional<ChartAxes> axes_;
    QImage image_;
};

} // namespace cutpoint
