#include "ui/charts/plot_frame.h"

#include <cmath>

namespace cutpoint {

PlotFrame::PlotFrame(FramePlan plan)
    : plan_(std::move(plan)), tickFont_(chartFont(finePrint(plan_.textSize))), mapping_{{}, plan_.shown} {
    const QRectF& room = plan_.room;
    const int fine = tickFont_.pixelSize();
    legend_ = Legend(plan_.legend, fine, room.width(), Qt::Horizontal, plan_.greyscale);

    // The legend goes beside the plot where that costs less than its rows above would.
    const double shape =
        plan_.squareFrame ? 1 : std::clamp(std::abs(plan_.shown.x.length() / plan_.shown.y.length()), 1.0, 3.0);
    const double spare = plan_.square || plan_.squareFrame ? room.width() - shape * room.height() - 2 * fine : 0;
    const bool tall = legend_.size().height() > 0.25 * room.height() && room.width() > 1.5 * room.height();
    if (!plan_.legend.empty() && (spare > 7 * fine || tall)) {
        Legend column(plan_.legend, fine, std::max(spare, 0.36 * room.width()), Qt::Vertical, plan_.greyscale);
        if (column.size().height() <= room.height() && !column.splitsAWord()) {
            legend_ = std::move(column);
            layOut(room.adjusted(0, 0, -legend_.size().width() - fine / 2.0, 0));
            legendCorner_ = mapping_.area.topRight() + QPointF(margins_.right() + fine / 2.0, 0);
            legendCorner_.ry() = std::min(legendCorner_.y(), room.bottom() - legend_.size().height());
            return;
        }
    }
    layOut(room.adjusted(0, legend_.size().height(), 0, 0));
    legendCorner_ = {std::min(mapping_.area.left(), room.right() - legend_.size().width()),
                     mapping_.area.top() - margins_.top() - legend_.size().height()};
}

bool PlotFrame::isCrowded() const {
    return free_.width() < 0.45 * plan_.room.width() || free_.height() < 5 * plan_.textSize || xNames_.isShrunk() ||
           yNames_.isShrunk();
}

void PlotFrame::layOut(const QRectF& room) {
    room_ = room;
    // Labels depend on the size of the plot, and that on the labels. Margins only grow, so they soon settle.
    const double em = tickFont_.pixelSize();
    const QSizeF least(2 * em, 2 * em);
    margins_ = {0, std::ceil(0.6 * em), 0, 0};
    QSizeF plot = shaped((room.size() - QSizeF(4 * em, 3.5 * em)).expandedTo(least));
    for (int round = 0; round < 4; ++round) {
        const QMarginsF before = margins_;
        labelAxes(plot);
        if (margins_ == before && round > 0)
            break;
        free_ = (room - margins_).size();
        plot = shaped(free_.expandedTo(least));
    }
    const QSizeF slack = (room - margins_).size() - plot;
    const QPointF corner = (room - margins_).topLeft() + QPointF(slack.width(), slack.height()) / 2;
    mapping_.area = {corner.toPoint(), plot};
}

/// The size of the plot in whole pixels. A square plot that would be a sliver shows more of the plane instead.
QSizeF PlotFrame::shaped(QSizeF free) {
    if (plan_.square) {
        const Viewport& wanted = plan_.shown;
        const double shape = std::abs(wanted.x.length() / wanted.y.length());
        const double sensible = plan_.squareFrame ? 1 : std::clamp(shape, 0.5, 3.0);
        const auto widened = [](const Stretch& stretch, double factor) {
            return factor > 1 && factor < 1e9 ? Stretch{stretch.at(0.5 - factor / 2), stretch.at(0.5 + factor / 2)}
                                              : stretch;
        };
        mapping_.shown = {widened(wanted.x, sensible / shape), widened(wanted.y, shape / sensible)};
        free = QSizeF(sensible, 1).scaled(free, Qt::KeepAspectRatio);
    } else if (plan_.squareFrame) {
        free = QSizeF(1, 1).scaled(free, Qt::KeepAspectRatio);
    }
    return {std::floor(free.width()), std::floor(free.height())};
}

void PlotFrame::labelAxes(QSizeF plot) {
    const Viewport& shown = mapping_.shown;
    const int em = tickFont_.pixelSize();
    const QFont titleFont = chartFont(plan_.textSize);
    if (plan_.x.categories.isEmpty())
        xTicks_ = niceTicks(plan_.x, shown.x, Qt::Horizontal, plot.width(), tickFont_);
    else
        xNames_ = {plan_.x.categories, shown.x, Qt::Horizontal, {plot.width(), 0.25 * room_.height()}, em,
                   plan_.leastText};
    if (plan_.y.categories.isEmpty())
        yTicks_ = niceTicks(plan_.y, shown.y, Qt::Vertical, plot.height(), tickFont_);
    else
        yNames_ = {plan_.y.categories, shown.y, Qt::Vertical, {0.7 * room_.width(), plot.height()}, em,
                   plan_.leastText};
    const double twoLines = 2.6 * plan_.textSize;
    yTitle_ = TextBlock::fitted(plan_.y.title, titleFont, {room_.height(), twoLines});
    xTitle_ = TextBlock::fitted(plan_.x.title, titleFont, {room_.width() - yTitle_.height(), twoLines});

    const double yLabels = yTicks_.empty() ? yNames_.thickness() : widestLabel(yTicks_, tickFont_) + em / 4.0;
    const double xLabels = xTicks_.empty() ? xNames_.thickness() : std::round(1.3 * em);
    const auto withGap = [](double size, double gap) { return size > 0 ? size + gap : 0; };
    // The first and last labels reach past the ends of the axis by up to half their width.
    const auto overhang = [&](bool atEnd) {
        if (xTicks_.empty())
            return 0.0;
        const Tick& tick = atEnd ? xTicks_.back() : xTicks_.front();
        return widestLabel({tick}, tickFont_) / 2 + 1 - std::abs(shown.x.shareOf(tick.value) - atEnd) * plot.width();
    };
    const double left = withGap(yLabels, ChartAxes::labelGap) + withGap(yTitle_.height(), em / 3.0);
    margins_.setLeft(std::ceil(std::max({margins_.left(), left, overhang(false)})));
    margins_.setRight(std::ceil(std::max({margins_.right(), em / 2.0, overhang(true)})));
    margins_.setBottom(
        std::max({margins_.bottom(), em / 2.0, withGap(xLabels, ChartAxes::labelGap) + xTitle_.height()}));
}

void PlotFrame::paint(const Canvas& canvas) {
    if (canvas.medium != Medium::Screen || !axes_) {
        paintParts(canvas);
        return;
    }
    const QPaintDevice& device = *canvas.painter.device();
    if (const QSize pixels(device.width(), device.height()); image_.size() != pixels) {
        image_ = QImage(pixels, QImage::Format_RGB32);
        image_.setDevicePixelRatio(device.devicePixelRatio());
        image_.fill(canvas.theme.paper());
        QPainter painter(&image_);
        painter.setRenderHints(canvas.painter.renderHints());
        paintParts({painter, canvas.theme, canvas.job});
    }
    canvas.painter.drawImage(0, 0, image_);
}

void PlotFrame::paintParts(const Canvas& canvas) {
    if (!axes_)
        axes_.emplace(canvas, mapping_, xTicks_, yTicks_, tickFont_);
    axes_->paint(canvas.painter);
    xNames_.paint(canvas, mapping_);
    yNames_.paint(canvas, mapping_);
    legend_.paint(canvas, legendCorner_);
    const QColor colour = canvas.theme.colour(Ink::Text);
    xTitle_.paint(canvas.painter, titleBox(Qt::Horizontal), Qt::AlignCenter, colour);
    yTitle_.paintUpwards(canvas.painter, titleBox(Qt::Vertical), colour);
}

/// Titles are centred on the plot, as far as the room allows, and keep clear of each other and of the legend.
QRectF PlotFrame::titleBox(Qt::Orientation axis) const {
    const QRectF room = room_.adjusted(yTitle_.height(), 0, 0, 0);
    const QRectF outer = mapping_.area + margins_;
    const QPointF centre = mapping_.area.center();
    const auto start = [](double middle, double length, double low, double high) {
        return std::max(low, std::min(middle - length / 2, high - length));
    };
    if (axis == Qt::Horizontal)
        return {start(centre.x(), xTitle_.width(), room.left(), room.right()), outer.bottom() - xTitle_.height(),
                xTitle_.width(), xTitle_.height()};
    const double highest = std::min(outer.top(), room.bottom() - yTitle_.width()); // the legend may be just above
    return {outer.left(), start(centre.y(), yTitle_.width(), highest, room.bottom()), yTitle_.height(),
            yTitle_.width()};
}

} // namespace cutpoint
