#pragma once

#include "ui/charts/diagram_painter.h"

namespace cutpoint {

/// Draws the layers of one plot, clipped to its area. Visit a Layer with it.
class LayerPainter {
public:
    LayerPainter(const Canvas& canvas, const Mapping& mapping, int textSize)
        : canvas_(canvas), mapping_(mapping), textSize_(textSize) {}

    void operator()(const Line& line) const;
    void operator()(const Area& area) const;
    void operator()(const Bars& bars) const;
    void operator()(const Segments& segments) const;
    void operator()(const Shading& shading) const;
    void operator()(const Boxes& boxes) const { paintBoxes(canvas_, mapping_, textSize_, boxes); }
    void operator()(const Texts& texts) const { paintTexts(canvas_, mapping_, textSize_, texts); }
    void operator()(const Links& links) const { paintLinks(canvas_, mapping_, links); }
    void operator()(const Guide& guide);
    void operator()(const Dots& dots);
    /// Clouds keep their bins between frames, in a CloudPainter.
    void operator()(const Cloud&) const {}

    /// Labels wait until the layers are drawn, so that nothing runs through them.
    void paintLabels();

private:
    struct PendingLabel {
        QString text;
        QPointF anchor;
        double distance = 0;
        Ink ink = Ink::Text;
        bool above = false; ///< if there is room
    };

    const Canvas& canvas_;
    const Mapping& mapping_;
    int textSize_;
    std::vector<PendingLabel> labels_;
};

void paintDots(const Canvas& canvas, Ink ink, Dots::Shape shape, std::span<const QPointF> centres);

/// Where a box goes beside a point: on the first side on which it stays within `room` and covers nothing `taken`.
QRectF placeBeside(QPointF anchor, QSizeF size, double distance, bool above, const QRectF& room,
                   const std::vector<QRectF>& taken = {});

} // namespace cutpoint
