#include "ui/forms/cut_histogram.h"

#include "ui/forms/controls.h"
#include "ui/style/theme.h"

#include <QKeyEvent>
#include <QPainter>

#include <algorithm>
#include <cmath>

namespace cutpoint {
namespace {

constexpr int cutBins = 48;

} // namespace

CutHistogram::CutHistogram() {
    identify(this, {"label.histogram", tr("Cut"), tr("Drag the line: rows to its right are positive.")});
    setCursor(Qt::SplitHCursor);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

void CutHistogram::setValues(std::span<const double> sorted) {
    range_ = bulkRange(sorted).padded(0);
    heights_.clear();
    // The end bins also hold the outliers beyond the range.
    auto from = sorted.begin();
    for (int bin = 1; bin <= cutBins; ++bin) {
        const auto to =
            bin == cutBins ? sorted.end() : std::ranges::upper_bound(sorted, range_.at(1.0 * bin / cutBins));
        heights_.push_back(static_cast<double>(to - std::exchange(from, to)));
    }
    const double tallest = std::max(1.0, std::ranges::max(heights_));
    for (double& height : heights_)
        height /= tallest;
    update();
}

void CutHistogram::setCut(double cut) {
    if (!dragging_ && std::exchange(cut_, cut) != cut)
        update();
}

QSize CutHistogram::sizeHint() const {
    return {0, 5 * fontMetrics().height() / 2};
}

QRectF CutHistogram::plot() const {
    return QRectF(rect()).adjusted(5, 2, -5, -1);
}

double CutHistogram::shareOfCut() const {
    return std::clamp((cut_ - range_.min) / range_.length(), 0.0, 1.0);
}

void CutHistogram::paintEvent(QPaintEvent*) {
    const Theme& theme = screenTheme();
    const QRectF room = plot();
    const double cutX = room.left() + shareOfCut() * room.width();
    const double step = room.width() / cutBins;
    QPainter painter(this);
    for (std::size_t bin = 0; bin < heights_.size(); ++bin) {
        const double height = heights_[bin] > 0 ? std::max(1.0, heights_[bin] * room.height()) : 0;
        QRectF bar(room.left() + bin * step, room.bottom() - height, step, height);
        painter.fillRect(bar, theme.colour(Ink::Negative));
        bar.setLeft(std::clamp(cutX, bar.left(), bar.right()));
        painter.fillRect(bar, theme.colour(Ink::Positive));
    }
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(theme.colour(hasFocus() ? Ink::Accent : Ink::Text), 1.5 * theme.scale()));
    painter.drawLine(QLineF(cutX, 0, cutX, height()));
    painter.setBrush(theme.paper());
    painter.drawEllipse(QPointF(cutX, room.top() + room.height() / 3), 4 * theme.scale(), 4 * theme.scale());
}

void CutHistogram::mousePressEvent(QMouseEvent* event) {
    dragging_ = event->button() == Qt::LeftButton;
    mouseMoveEvent(event);
}

void CutHistogram::mouseMoveEvent(QMouseEvent* event) {
    if (dragging_)
        moveCut((event->position().x() - plot().left()) / plot().width());
}

void CutHistogram::mouseReleaseEvent(QMouseEvent*) {
    if (std::exchange(dragging_, false))
        Q_EMIT released();
}

void CutHistogram::keyPressEvent(QKeyEvent* event) {
    if (event->key() != Qt::Key_Left && event->key() != Qt::Key_Right) {
        QWidget::keyPressEvent(event);
        return;
    }
    moveCut(shareOfCut() + (event->key() == Qt::Key_Right ? 1.0 : -1.0) / cutBins);
    Q_EMIT released();
}

void CutHistogram::moveCut(double share) {
    const double grain = std::pow(10, std::floor(std::log10(range_.length() / 100)));
    const double round = std::round(range_.at(std::clamp(share, 0.0, 1.0)) / grain) * grain;
    cut_ = QString::number(round, 'g', 15).toDouble();
    update();
    Q_EMIT dragged(cut_);
}

} // namespace cutpoint
