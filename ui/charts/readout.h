#pragma once

#include "ui/charts/figure_painter.h"

namespace cutpoint {

/// The values of the mark under the mouse.
struct Readout {
    QPointF pixel;
    QString text;
};

/// Empty where nothing is near. The figure must have been painted.
std::optional<Readout> readoutAt(const FigurePainter& shown, QPointF pixel, double reach);

void paintReadout(const Canvas& canvas, const Readout& readout, const QRectF& room);

} // namespace cutpoint
