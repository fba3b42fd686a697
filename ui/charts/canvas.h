#pragma once

#include "core/base/job.h"
#include "ui/style/theme.h"

#include <QPainter>

namespace cutpoint {

enum class Medium { Screen, Image, Vector };

/// What a figure is drawn on, in logical pixels.
struct Canvas {
    QPainter& painter;
    const Theme& theme;
    const Job& job;
    Medium medium = Medium::Screen;
    std::size_t cloudBytes = 0; ///< what one cloud may add to a vector file

    /// Device pixels to a logical one.
    double ratio() const { return painter.deviceTransform().m11(); }
};

/// The opaque colour that lies a share of the way from the paper to `colour`.
QColor tint(const Theme& theme, const QColor& colour, double share);

/// Black or white.
QColor legibleOn(const QColor& fill);

/// In greyscale, the series differ in their dashes too.
QPen penOf(const Theme& theme, Ink ink, Stroke stroke);

QColor areaColour(const Theme& theme, Ink ink);
QColor barColour(const Theme& theme, Ink ink);

/// The symbol of one row or point.
struct Mark {
    /// Classes take these in turn. Of two, the positive class has the triangle.
    enum class Shape { Disc, Triangle, Square, Diamond, Wedge, Plus, Cross };

    Ink ink = Ink::Accent;
    Shape shape = Shape::Disc;
    bool ringed = false; ///< a mistake
    bool operator==(const Mark&) const = default;

    static Mark of(Ink ink);
    /// How far a mark of this radius extends from its centre, at most.
    static double reach(double radius) { return 1.75 * radius + 1.5; }

    void paint(QPainter& painter, const Theme& theme, std::span<const QPointF> centres, double radius) const;
};

} // namespace cutpoint
