#include "ui/charts/category_labels.h"

#include "ui/charts/qt_chart.h"

#include <cmath>

namespace cutpoint {

CategoryLabels::CategoryLabels(const QStringList& names, const Stretch& shown, Qt::Orientation orientation, QSizeF room,
                               int textSize, int leastText)
    : orientation_(orientation) {
    const bool across = orientation == Qt::Horizontal;
    const double count = names.size();
    const auto first = static_cast<qsizetype>(std::clamp(std::ceil(shown.low()), 0.0, count));
    const auto last = static_cast<qsizetype>(std::clamp(std::floor(shown.high()), -1.0, count - 1));
    const double slot = (across ? room.width() : room.height()) / (shown.high() - shown.low());
    leastText = std::min(textSize, std::max({smallestText, leastText, textSize / 2}));
    const double leastSlot = across ? 3.0 * leastText : 1.15 * leastText;

    const auto layOut = [&](qsizetype stride, int pixels, double share) {
        labels_.clear();
        thickness_ = 0;
        shrunk_ = pixels < textSize;
        const QSizeF box =
            across ? QSizeF(stride * slot - 4, room.height()) : QSizeF(share * room.width(), stride * slot + 1);
        bool fits = true;
        for (qsizetype index = last; index >= first; index -= stride) {
            const TextBlock& text =
                labels_.emplace_back(index, TextBlock(names[index], chartFont(pixels), box.width())).second;
            thickness_ = std::max(thickness_, across ? text.height() : text.width());
            fits &= text.height() <= box.height() && (pixels <= leastText || !text.splitsAWord());
        }
        return fits;
    };
    auto stride = static_cast<qsizetype>(std::clamp(std::ceil(leastSlot / slot), 1.0, count + 1));
    for (const double share : {0.7, 1.0})
        for (int pixels = textSize; pixels >= leastText + (share < 1); pixels -= std::max(1, pixels / 10))
            if (layOut(stride, pixels, share))
                return;
    while (!layOut(stride, leastText, 1) && stride <= last - first)
        stride += 1 + stride / 4;
}

void CategoryLabels::paint(const Canvas& canvas, const Mapping& mapping) const {
    const QRectF& area = mapping.area;
    for (const auto& [index, text] : labels_) {
        const QPointF at = mapping.toPixel(QPointF(index, index));
        const bool across = orientation_ == Qt::Horizontal;
        const QPointF anchor =
            across ? QPointF(std::min(at.x(), area.right() - text.width() / 2), area.bottom() + ChartAxes::labelGap)
                   : QPointF(area.left() - ChartAxes::labelGap, at.y());
        text.paint(canvas.painter, {anchor, QSizeF(0, 0)},
                   across ? Qt::AlignHCenter : Qt::AlignRight | Qt::AlignVCenter, canvas.theme.colour(Ink::Text));
    }
}

} // namespace cutpoint
