#include "ui/export/page_preview.h"

#include "core/base/text.h"

#include <QPainter>

#include <cmath>

namespace cutpoint {

PagePreview::PagePreview() {
    setObjectName("preview");
    setAccessibleName(Text::tr("Preview"));
    setMinimumSize(320, 240);
}

void PagePreview::showPlate(const Plate& plate) {
    plate_ = plate;
    redraw();
}

QSizeF PagePreview::fitted(const QSizeF& page) const {
    return page.scaled(size() - QSize(24, 24), Qt::KeepAspectRatio);
}

void PagePreview::redraw() {
    const auto show = [this](const QImage& image, const QString& message) {
        image_ = image;
        message_ = message;
        update();
    };
    if (plate_.built.empty()) {
        worker_.cancel();
        show({}, Text::tr("Drawing…"));
        return;
    }
    Page page = plate_.pageFor(plate_.built);
    page.dpi =
        static_cast<int>(std::ceil(logicalDpi * devicePixelRatio() * fitted(page.size).width() / page.size.width()));
    worker_.start([figures = plate_.built, cursor = plate_.cursor,
                   page](const Job& job) { return renderImage(figures, cursor, page, job); },
                  [show](const QImage& image) { show(image, {}); },
                  [show](const InputError& error) { show({}, error.message()); });
}

void PagePreview::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.fillRect(rect(), palette().mid());
    if (image_.isNull()) {
        painter.drawText(rect(), Qt::AlignCenter | Qt::TextWordWrap, message_);
        return;
    }
    QRect page({}, fitted(image_.size()).toSize());
    page.moveCenter(rect().center());
    // A chequerboard shows through a transparent page.
    const QColor paper = plate_.page.theme.paper();
    painter.fillRect(page, paper);
    constexpr int square = 8;
    for (int y = 0; y < page.height(); y += square)
        for (int x = y % (2 * square); x < page.width(); x += 2 * square)
            painter.fillRect(QRect(page.topLeft() + QPoint(x, y), QSize(square, square)) & page,
                             plate_.page.theme.grid());
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.drawImage(page, image_);
}

void PagePreview::resizeEvent(QResizeEvent*) {
    redraw();
}

} // namespace cutpoint
