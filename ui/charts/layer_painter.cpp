#include "ui/charts/layer_painter.h"

#include "ui/charts/qt_chart.h"
#include "ui/charts/text_block.h"

#include <QPainterPath>

#include <array>
#include <cmath>

namespace cutpoint {
namespace {

/// One pixel for each value, with the lowest y first.
QImage shadesOf(const Shading& shading, const Theme& theme) {
    constexpr int steps = 127;
    const bool grey = theme.look == Theme::Look::Greyscale;
    const double strongest = !shading.smooth ? 1 : shading.framed ? 0.85 : grey ? 0.12 : 0.2;
    std::array<QRgb, 2 * steps + 1> shades{};
    for (int step = -steps; step <= steps; ++step) {
        // Grey has no second hue, so it runs from white to black through both classes.
        const bool ramp = grey && !shading.ink;
        const Ink ink = shading.ink.value_or(ramp ? Ink::Text : step > 0 ? Ink::Positive : Ink::Negative);
        const double strength = ramp ? (step + steps) / (2.0 * steps) : std::abs(step) / (1.0 * steps);
        const QColor colour = theme.colour(ink);
        shades[step + steps] = qPremultiply(qRgba(colour.red(), colour.green(), colour.blue(),
                                                  static_cast<int>(std::lround(255 * strongest * strength))));
    }
    QImage image(shading.size, QImage::Format_ARGB32_Premultiplied);
    if (!shading.inks.empty()) {
        std::ranges::transform(
            shading.values, shading.inks, reinterpret_cast<QRgb*>(image.bits()), [&](float value, Ink ink) {
                return qPremultiply((theme.colour(ink).rgb() & RGB_MASK) | qRound(255 * strongest * value) << 24);
            });
        return image;
    }
    std::ranges::transform(shading.values, reinterpret_cast<QRgb*>(image.bits()), [&](float value) {
        return std::isnan(value) ? 0 : shades[steps + qRound(std::clamp(value, -1.0F, 1.0F) * steps)];
    });
    return image;
}

double overlap(const QRectF& a, const QRectF& b) {
    const QRectF both = a & b;
    return both.width() * both.height();
}

} // namespace

void LayerPainter::operator()(const Line& line) const {
    paintChartLines(canvas_, mapping_.area, visibleRuns(line.points, mapping_),
                    penOf(canvas_.theme, line.ink, line.stroke));
    // A curve of one epoch would otherwise not show.
    if (line.points.size() == 1)
        if (const QPointF pixel = mapping_.toPixel(line.points.first()); mapping_.shows(pixel))
            paintDots(canvas_, line.ink, Dots::Shape::Dot, std::array{pixel});
}

void LayerPainter::operator()(const Area& area) const {
    canvas_.painter.setPen(Qt::NoPen);
    canvas_.painter.setBrush(areaColour(canvas_.theme, area.ink));
    canvas_.painter.drawPolygon(visibleOutline(area.outline, mapping_));
}

void LayerPainter::operator()(const Bars& bars) const {
    // On whole device pixels, neighbours meet without a seam.
    const double grain = canvas_.medium == Medium::Vector ? 8 : canvas_.ratio();
    const auto snapped = [grain](QPointF point) { return QPointF((point * grain).toPoint()) / grain; };
    QList<QRectF> rects;
    for (const QRectF& bar : bars.bars) {
        const QRectF visible = mapping_.toPixels(bar) & mapping_.area;
        if (!visible.isValid())
            continue;
        const QRectF rect(snapped(visible.topLeft()), snapped(visible.bottomRight()));
        rects.append({rect.topLeft(), rect.size().expandedTo({1 / grain, 1 / grain})});
    }
    canvas_.painter.setPen(Qt::NoPen);
    canvas_.painter.setBrush(barColour(canvas_.theme, bars.ink));
    canvas_.painter.drawRects(rects);
}

void LayerPainter::operator()(const Segments& segments) const {
    const QList<QLineF> visible = visibleSegments(segments.segments, mapping_);
    QPen pen = penOf(canvas_.theme, segments.ink, segments.stroke);
    // A forest's boundary is intricate: a thick pen would hide the rows, and be slow.
    double length = 0;
    for (const QLineF& line : visible)
        length += (line.p2() - line.p1()).manhattanLength();
    const bool intricate = segments.stroke == Stroke::Solid && visible.size() > 200 &&
                           length > 2 * (mapping_.area.width() + mapping_.area.height());
    const bool projected = canvas_.theme.scale() >= 1.3; // where a hairline would not be seen
    if (intricate && canvas_.medium == Medium::Screen && !projected) {
        canvas_.painter.setPen(QPen(pen.color(), 0));
        canvas_.painter.drawLines(visible);
        return;
    }
    pen.setWidthF(pen.widthF() * (!intricate ? 1 : projected ? 0.7 : 0.5));
    QPainterPath path;
    for (const QPolygonF& chain : chained(visible))
        path.addPolygon(chain);
    canvas_.painter.strokePath(path, pen);
}

void LayerPainter::operator()(const Shading& shading) const {
    const QPointF first = mapping_.toPixel(shading.extent.topLeft());
    const QPointF last = mapping_.toPixel(shading.extent.bottomRight());
    const QRectF visible = QRectF(first, last).normalized() & mapping_.area;
    if (shading.size.isEmpty() || !visible.isValid())
        return;
    const auto paintOn = [&](QPainter& painter) {
        painter.save();
        painter.setClipRect(visible, Qt::IntersectClip);
        painter.setRenderHint(QPainter::Antialiasing, false);
        painter.setRenderHint(QPainter::SmoothPixmapTransform, shading.smooth);
        painter.translate(first);
        painter.scale((last.x() - first.x()) / shading.size.width(), (last.y() - first.y()) / shading.size.height());
        painter.drawImage(0, 0, shadesOf(shading, canvas_.theme));
        painter.restore();
    };
    if (shading.framed)
        canvas_.painter.fillRect(visible, canvas_.theme.paper());
    if (canvas_.medium == Medium::Vector) {
        // Viewers blur what they enlarge, so crisp cells need many pixels each; a smooth backdrop needs few.
        const int most = shading.smooth ? 160 : 840;
        const int side = shading.framed ? std::clamp(qRound(2 * visible.width()), 1, most) : most;
        QImage image(side, side, QImage::Format_ARGB32_Premultiplied);
        image.fill(Qt::transparent);
        QPainter painter(&image);
        painter.scale(side / visible.width(), side / visible.height());
        painter.translate(-visible.topLeft());
        paintOn(painter);
        painter.end();
        canvas_.painter.drawImage(visible, image);
    } else {
        paintOn(canvas_.painter);
    }
    if (shading.framed) {
        canvas_.painter.setPen(QPen(canvas_.theme.colour(Ink::Muted), canvas_.theme.scale()));
        canvas_.painter.setBrush(Qt::NoBrush);
        canvas_.painter.drawRect(visible);
    }
}

void LayerPainter::operator()(const Guide& guide) {
    const QRectF& area = mapping_.area;
    const QPointF at = mapping_.toPixel({guide.at, guide.at});
    const bool vertical = guide.orientation == Qt::Vertical;
    const QLineF line = vertical ? QLineF(at.x(), area.top(), at.x(), area.bottom())
                                 : QLineF(area.right(), at.y(), area.left(), at.y());
    if (!mapping_.shows(line.center()))
        return;
    QPen pen = penOf(canvas_.theme, guide.ink, guide.stroke);
    pen.setWidthF(std::min(pen.widthF(), 1.2 * canvas_.theme.scale()));
    canvas_.painter.setPen(pen);
    canvas_.painter.drawLine(line);
    labels_.push_back({guide.label, line.p1(), 2 * canvas_.theme.scale(), guide.ink, !vertical});
}

void LayerPainter::operator()(const Dots& dots) {
    std::vector<QPointF> centres;
    for (const QPointF& point : dots.points)
        if (const QPointF pixel = mapping_.toPixel(point); mapping_.shows(pixel))
            centres.push_back(pixel);
    paintDots(canvas_, dots.ink, dots.shape, centres);
    if (!dots.points.isEmpty())
        if (const QPointF first = mapping_.toPixel(dots.points.first()); mapping_.shows(first))
            labels_.push_back({dots.label, first, 5 * canvas_.theme.scale(), Ink::Text, false});
}

void LayerPainter::paintLabels() {
    std::vector<QRectF> taken;
    for (const PendingLabel& label : labels_) {
        if (label.text.isEmpty())
            continue;
        const QSizeF padding(textSize_ / 2.0, 0);
        const auto text = TextBlock::fitted(label.text, chartFont(textSize_), mapping_.area.size() - padding);
        const QRectF box = placeBeside(label.anchor, QSizeF(text.width(), text.height()) + padding, label.distance,
                                       label.above, mapping_.area, taken);
        taken.push_back(box);
        QColor backing = canvas_.theme.paper();
        backing.setAlphaF(canvas_.theme.transparent ? 0 : 0.78F);
        canvas_.painter.fillRect(box.toRect(), backing);
        text.paint(canvas_.painter, box, Qt::AlignCenter, canvas_.theme.colour(label.ink));
    }
    labels_.clear();
}

void paintDots(const Canvas& canvas, Ink ink, Dots::Shape shape, std::span<const QPointF> centres) {
    const double scale = canvas.theme.scale();
    const QColor colour = canvas.theme.colour(ink);
    if (shape == Dots::Shape::Dot || shape == Dots::Shape::Speck) {
        Mark mark = Mark::of(ink);
        mark.ringed = false;
        mark.paint(canvas.painter, canvas.theme, centres, shape == Dots::Shape::Dot ? 3 * scale : 1.6 * scale);
        return;
    }
    const bool handle = shape == Dots::Shape::Handle;
    const bool halo = shape == Dots::Shape::Halo;
    canvas.painter.setPen(QPen(handle ? canvas.theme.paper() : colour, (halo ? 0.9 : 1.5) * scale));
    canvas.painter.setBrush(handle ? QBrush(colour) : QBrush());
    const double radius = (halo ? 6.5 : handle ? 5.5 : 4.5) * scale;
    for (const QPointF& centre : centres)
        canvas.painter.drawEllipse(centre, radius, radius);
}

QRectF placeBeside(QPointF anchor, QSizeF size, double distance, bool above, const QRectF& room,
                   const std::vector<QRectF>& taken) {
    const double over = anchor.y() - distance - size.height();
    const double under = anchor.y() + distance;
    QRectF best;
    double leastCost = HUGE_VAL;
    for (const double y : {above ? over : under, above ? under : over, under + size.height()})
        for (const double x : {anchor.x() + distance, anchor.x() - distance - size.width()}) {
            const QPointF inside(std::max(room.left(), std::min(x, room.right() - size.width())),
                                 std::max(room.top(), std::min(y, room.bottom() - size.height())));
            const QRectF box(inside, size);
            double cost = (inside - QPointF(x, y)).manhattanLength();
            for (const QRectF& other : taken)
                cost += overlap(box, other);
            if (cost < leastCost) {
                leastCost = cost;
                best = box;
            }
        }
    return best;
}

} // namespace cutpoint
