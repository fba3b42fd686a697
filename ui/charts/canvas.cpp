#include "ui/charts/canvas.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace cutpoint {
namespace {

QList<qreal> dashesOf(const Theme& theme, Ink ink, Stroke stroke) {
    if (stroke == Stroke::Dashed)
        return {3.5, 2.5};
    if (stroke == Stroke::Dotted)
        return {1, 2};
    if (stroke == Stroke::Faint || theme.look != Theme::Look::Greyscale || ink < Ink::Series || ink > Ink::LastSeries)
        return {};
    const std::array<QList<qreal>, 8> patterns{
        {{6, 2}, {2, 1.5}, {6, 1.5, 1, 1.5}, {11, 2}, {1, 1}, {5, 1.5, 1, 1.5, 1, 1.5}, {3, 4}, {9, 2, 3, 2}}};
    return patterns.at(static_cast<std::size_t>(ink) - static_cast<std::size_t>(Ink::Series));
}

QColor translucent(QColor colour, float opacity) {
    colour.setAlphaF(opacity);
    return colour;
}

/// Each has about the area of the disc of radius 1.
QPolygonF outlineOf(Mark::Shape shape) {
    const QPolygonF triangle({{0, -1.4}, {1.25, 0.8}, {-1.25, 0.8}});
    const QPolygonF square({{-0.9, -0.9}, {0.9, -0.9}, {0.9, 0.9}, {-0.9, 0.9}});
    QPolygonF plus;
    for (const int angle : {0, 90, 180, 270})
        plus += QTransform().rotate(angle).map(QPolygonF({{-0.4, -1.3}, {0.4, -1.3}, {0.4, -0.4}}));

    using enum Mark::Shape;
    const double angle = shape == Wedge ? 180 : shape == Diamond || shape == Cross ? 45 : 0;
    return QTransform().rotate(angle).map(shape == Triangle || shape == Wedge   ? triangle
                                          : shape == Square || shape == Diamond ? square
                                                                                : plus);
}

} // namespace

QColor legibleOn(const QColor& fill) {
    return qGray(fill.rgb()) > 128 ? QColor(0x19, 0x19, 0x19) : QColor(Qt::white);
}

QColor tint(const Theme& theme, const QColor& colour, double share) {
    const QColor paper = theme.paper();
    const auto blend = [share](int from, int to) { return static_cast<int>(std::lround(from + (to - from) * share)); };
    return {blend(paper.red(), colour.red()), blend(paper.green(), colour.green()), blend(paper.blue(), colour.blue())};
}

QPen penOf(const Theme& theme, Ink ink, Stroke stroke) {
    const double width = stroke == Stroke::Solid ? 1.7 : stroke == Stroke::Faint ? 1 : 1.3;
    QPen pen(tint(theme, theme.colour(ink), stroke == Stroke::Faint ? 0.42 : 1), width * theme.scale());
    if (const QList<qreal> dashes = dashesOf(theme, ink, stroke); !dashes.isEmpty()) {
        pen.setDashPattern(dashes);
        pen.setCapStyle(Qt::FlatCap);
    }
    return pen;
}

QColor areaColour(const Theme& theme, Ink ink) {
    return translucent(theme.colour(ink), 0.16F);
}

QColor barColour(const Theme& theme, Ink ink) {
    return translucent(theme.colour(ink), 0.88F);
}

Mark Mark::of(Ink ink) {
    // Seven shapes and ten colours give seventy classes a mark of their own.
    constexpr int shapeCount = static_cast<int>(Shape::Cross) + 1;
    if (ink >= Ink::Class)
        return {ink, static_cast<Shape>(classOf(ink) % shapeCount)};
    const bool positive = ink == Ink::Positive || ink == Ink::TruePositive || ink == Ink::FalseNegative;
    return {.ink = ink,
            .shape = positive ? Shape::Triangle : Shape::Disc,
            .ringed = ink == Ink::FalsePositive || ink == Ink::FalseNegative};
}

void Mark::paint(QPainter& painter, const Theme& theme, std::span<const QPointF> centres, double radius) const {
    const double size = ringed ? 0.85 * radius : radius;
    painter.setPen(Qt::NoPen);
    painter.setBrush(translucent(theme.colour(ink), 0.85F));
    const QPolygonF outline = QTransform::fromScale(size, size).map(outlineOf(shape));
    for (const QPointF& centre : centres) {
        if (shape == Shape::Disc)
            painter.drawEllipse(centre, size, size);
        else
            painter.drawPolygon(outline.translated(centre));
    }
    if (!ringed)
        return;
    painter.setPen(QPen(theme.colour(ink), std::max(0.45, radius / 3.6)));
    painter.setBrush(Qt::NoBrush);
    for (const QPointF& centre : centres)
        painter.drawEllipse(centre, 1.6 * radius, 1.6 * radius);
}

} // namespace cutpoint
