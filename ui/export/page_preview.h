#pragma once

#include "ui/document/worker.h"
#include "ui/export/figure_files.h"

#include <QWidget>

namespace cutpoint {

/// A page as it will be exported, scaled to fit. It is drawn off the UI thread.
class PagePreview : public QWidget {
public:
    PagePreview();

    /// Until the plate's figures are built, it says that they are on their way.
    void showPlate(const Plate& plate);
    /// Null while there is nothing to show.
    const QImage& image() const { return image_; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    QSizeF fitted(const QSizeF& page) const;
    void redraw();

    Plate plate_;
    QImage image_;
    QString message_;
    Worker worker_;
};

} // namespace cutpoint
