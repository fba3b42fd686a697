#include "ui/charts/readout.h"

#include "core/base/text.h"
#include "ui/charts/layer_painter.h"

#include <array>
#include <cmath>

namespace cutpoint {
namespace {

/// Visits layers, and keeps the point that is nearest to the mouse.
class NearestMark {
public:
    NearestMark(const Mapping& mapping, QPointF mouse, double reach)
        : mapping_(mapping), mouse_(mouse), distance_(reach) {}

    void operator()(const Line& line) { offerEach(line.points, line.name); }
    void operator()(const Dots& dots) { offerEach(dots.points, dots.name); }
    template <class Other>
    void operator()(const Other&) {}

    /// A bar is read at the end that lies away from zero.
    void operator()(const Bars& bars, bool lying) {
        const auto farther = [](double a, double b) { return std::abs(a) > std::abs(b) ? a : b; };
        for (const QRectF& bar : bars.bars)
            if (!point && mapping_.toPixels(bar).adjusted(-1, -1, 1, 1).contains(mouse_)) {
                point = lying ? QPointF(farther(bar.left(), bar.right()), bar.center().y())
                              : QPointF(bar.center().x(), farther(bar.top(), bar.bottom()));
                name = bars.name;
            }
    }

    void operator()(const CloudPainter& painter) {
        const Cloud& cloud = painter.cloud();
        const CloudPainter::Spot* nearest = nullptr;
        for (const CloudPainter::Spot& spot : painter.spots())
            if (isNearer(spot.pixel))
                nearest = &spot;
        if (!nearest)
            return;
        point = (*cloud.points)[nearest->index];
        name = Text::tr("Row %1").arg(formatCount(cloud.rows->rows[nearest->index] + 1));
        if (!cloud.classNames.isEmpty())
            name = Text::tr("%1: %2").arg(name, isolated(cloud.classNames[cloud.rows->classAt(nearest->index)]));
        else if (cloud.colouring == Cloud::Colouring::ByOutcome || cloud.colouring == Cloud::Colouring::ByPrediction)
            name = Text::tr("%1, score %2")
                       .arg(name, formatFixed(shownScore(cloud.rows->thresholds.scale(), nearest->score), 3));
    }

    std::optional<QPointF> point;
    QString name;

private:
    bool isNearer(QPointF pixel) {
        const QPointF apart = pixel - mouse_;
        const double distance = std::sqrt(QPointF::dotProduct(apart, apart));
        if (!(distance <= distance_) || !mapping_.shows(pixel))
            return false;
        distance_ = distance;
        return true;
    }

    void offerEach(const QList<QPointF>& points, const QString& layerName) {
        for (const QPointF& candidate : points)
            if (isNearer(mapping_.toPixel(candidate))) {
                point = candidate;
                name = layerName;
            }
    }

    const Mapping& mapping_;
    QPointF mouse_;
    double distance_;
};

} // namespace

std::optional<Readout> readoutAt(const FigurePainter& shown, QPointF pixel, double reach) {
    if (const auto cell = shown.classMatrix() ? shown.classMatrix()->cellAt(pixel) : std::nullopt) {
        const auto& matrix = std::get<ClassMatrix>(shown.overlay().content);
        return Readout{
            pixel, cell->isHeading()
                       ? Text::tr("Put %1 in focus").arg(isolated(matrix.names[std::max(cell->truth, cell->called)]))
                       : Text::tr("%1: %2").arg(matrix.describe(*cell), matrix.text(*cell))};
    }
    const Mapping* mapping = shown.mapping();
    if (!mapping || !mapping->shows(pixel))
        return {};
    if (const Box* box = shown.boxAt(pixel)) {
        const QString text = box->tip.isEmpty() && !box->button ? box->text : box->tip;
        return text.isEmpty() ? std::nullopt : std::optional(Readout{pixel, text});
    }
    const Figure& figure = *shown.figure();
    // A read-out would hide the marks that such a figure joins to the pointer.
    const std::span<const Layer> over = layersOf(shown.overlay());
    if (figure.followsPointer &&
        std::ranges::any_of(over, [](const Layer& layer) { return std::holds_alternative<Links>(layer); }))
        return {};
    NearestMark nearest(*mapping, pixel, reach);
    for (const CloudPainter& cloud : shown.clouds())
        nearest(cloud);
    for (const std::span<const Layer> layers : {std::span<const Layer>(figure.layers), over})
        for (const Layer& layer : layers) {
            std::visit(nearest, layer);
            if (const auto* bars = std::get_if<Bars>(&layer))
                nearest(*bars, !shown.yAxis().categories.isEmpty());
        }
    if (!nearest.point)
        return {};

    const auto reading = [](const Axis& axis, double value) {
        const QString text = describeValue(axis, value);
        return axis.title.isEmpty() || text.isEmpty() ? text
                                                      : Text::tr("%1: %2").arg(isolated(axis.title), isolated(text));
    };
    QStringList lines{nearest.name, reading(shown.xAxis(), nearest.point->x()),
                      reading(shown.yAxis(), nearest.point->y())};
    lines.removeAll(QString());
    if (lines.isEmpty())
        return {};
    const QPointF at = mapping->toPixel(*nearest.point);
    return Readout{mapping->shows(at) ? at : pixel, lines.join('\n')};
}

void paintReadout(const Canvas& canvas, const Readout& readout, const QRectF& room) {
    const Theme& theme = canvas.theme;
    const double em = theme.textSize;
    const QSizeF padding(em, 0.6 * em);
    const auto text = TextBlock::fitted(readout.text, chartFont(finePrint(theme.textSize)),
                                        {std::min(22 * em, room.width() - em), room.height() - em});
    const QRectF box = placeBeside(readout.pixel, QSizeF(text.width(), text.height()) + padding, 0.7 * em, true, room);
    paintDots(canvas, Ink::Text, Dots::Shape::Ring, std::array{readout.pixel});
    canvas.painter.setPen(Qt::NoPen);
    canvas.painter.setBrush(tint(theme, theme.colour(Ink::Text), 0.92));
    canvas.painter.drawRoundedRect(box, em / 3, em / 3);
    text.paint(canvas.painter, box.adjusted(em / 2, 0, 0, 0), Qt::AlignVCenter, theme.paper());
}

} // namespace cutpoint
