#pragma once

#include "core/figures/axes.h"

#include <QWidget>

namespace cutpoint {

/// A column's histogram in the colours of the two classes, with a cut to drag across it.
class CutHistogram : public QWidget {
    Q_OBJECT

public:
    CutHistogram();

    void setValues(std::span<const double> sorted);
    /// Has no effect during a drag.
    void setCut(double cut);
    QSize sizeHint() const override;

Q_SIGNALS:
    /// To a round number near the pointer.
    void dragged(double cut);
    void released();

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    QRectF plot() const;
    double shareOfCut() const;
    void moveCut(double share);

    Range range_{0, 1};
    std::vector<double> heights_;
    double cut_ = 0;
    bool dragging_ = false;
};

} // namespace cutpoint
