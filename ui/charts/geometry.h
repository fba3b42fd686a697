#pragma once

#include "core/figures/figure.h"

#include <QPolygonF>

#include <algorithm>

// Shapes are clipped here rather than by the painter, because Qt's SVG writer ignores clipping.

namespace cutpoint {

/// The values at the start and the end of an axis.
struct Stretch {
    double from = 0;
    double to = 1;
    bool operator==(const Stretch&) const = default;

    /// The axis made safe to divide by, and wider at each end by a share of its length.
    static Stretch of(const Axis& axis, double padding);

    double length() const { return to - from; }
    double low() const { return std::min(from, to); }
    double high() const { return std::max(from, to); }
    double shareOf(double value) const { return (value - from) / length(); }
    double at(double share) const { return from + share * length(); }
};

/// The part of the plane that a plot shows.
struct Viewport {
    Stretch x;
    Stretch y;
    bool operator==(const Viewport&) const = default;
};

/// Between data coordinates and pixels.
struct Mapping {
    QRectF area;
    Viewport shown;
    bool operator==(const Mapping&) const = default;

    /// Always finite, unless the point holds a NaN.
    QPointF toPixel(QPointF point) const {
        constexpr double limit = 1e9;
        return {area.left() + std::clamp(shown.x.shareOf(point.x()), -limit, limit) * area.width(),
                area.bottom() - std::clamp(shown.y.shareOf(point.y()), -limit, limit) * area.height()};
    }
    QRectF toPixels(const QRectF& rect) const {
        return QRectF(toPixel(rect.topLeft()), toPixel(rect.bottomRight())).normalized();
    }
    QPointF toData(QPointF pixel) const {
        return {shown.x.at((pixel.x() - area.left()) / area.width()),
                shown.y.at((area.bottom() - pixel.y()) / area.height())};
    }
    /// False for a NaN.
    bool shows(QPointF pixel) const {
        return pixel.x() >= area.left() && pixel.x() <= area.right() && pixel.y() >= area.top() &&
               pixel.y() <= area.bottom();
    }
    QPointF heldWithin(QPointF pixel) const {
        return {std::clamp(pixel.x(), area.left(), area.right()), std::clamp(pixel.y(), area.top(), area.bottom())};
    }
};

// These take data coordinates, and give the visible part in pixels.

/// The unbroken runs of a line, less the points that make no visible difference.
std::vector<QPolygonF> visibleRuns(const QList<QPointF>& points, const Mapping& mapping);
QList<QLineF> visibleSegments(const QList<QLineF>& segments, const Mapping& mapping);
QPolygonF visibleOutline(const QList<QPointF>& outline, const Mapping& mapping);

/// Joins segments that meet end to end, so that dashes can run along a contour.
std::vector<QPolygonF> chained(const QList<QLineF>& segments);

/// Shares a rectangle among `count` figures, row by row, in the grid whose cells have the best shape.
std::vector<QRect> gridCells(int count, const QRect& room, int gap);

} // namespace cutpoint
