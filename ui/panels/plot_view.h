#pragma once

#include "ui/charts/readout.h"
#include "ui/panels/gesture_tracker.h"

#include <QWidget>

class QPushButton;
class QScrollBar;

namespace cutpoint {

class ViewState;

/// Shows a plot, a matrix or a message, with zooming, read-outs and the figure's gestures.
class PlotView : public QWidget {
    Q_OBJECT

public:
    PlotView(Document& document, const ViewState& viewState, QWidget* parent);

    void showFigure(FigurePtr figure, Overlay overlay, const Cursor& cursor);
    void setTool(std::optional<Brush::Tool> tool, const QString& cell = {}) { gestures_.setTool(tool, cell); }
    void setMenuAxes(Qt::Orientations axes);
    void resetZoom() { setZoom({}); }

    /// Says where things are, as of the last paint.
    const FigurePainter& shown() const { return shown_; }
    /// The mouse in data coordinates, while it is over a figure that follows it.
    const std::optional<QPointF>& pointer() const { return pointer_; }
    QString readout() const { return readout_ ? readout_->text : QString(); }

Q_SIGNALS:
    void enlargeRequested();
    void pointerMoved();
    void actionRequested(const cutpoint::Action& action);
    void axisMenuRequested(Qt::Orientation axis, QPoint globalPosition);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void keyReleaseEvent(QKeyEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

private:
    void setZoom(std::optional<Viewport> zoom);
    void zoomAt(QPointF pixel, double factor);
    void pan(QPointF by);
    void placeRowsBar();
    bool startGesture(QPointF pixel);
    void finishGesture();
    void moveCrosshair(QPointF by, bool dragging);
    void dropCrosshair();
    void setHover(std::optional<QPointF> pixel);

    FigurePainter shown_{Medium::Screen};
    GestureTracker gestures_;
    QImage still_;
    std::optional<Viewport> zoom_;
    std::optional<QPointF> panFrom_;
    std::optional<QPointF> hover_;
    std::optional<QPointF> pointer_;
    std::optional<QPointF> crosshair_; ///< the pixel at which the keys stand in for the mouse
    std::optional<Readout> readout_;
    int keyedCell_ = -1;
    QPushButton* resetButton_;
    QScrollBar* rowsBar_; ///< of a forest plot
};

} // namespace cutpoint
