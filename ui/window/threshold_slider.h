#pragma once

#include "core/figures/figure.h"
#include "core/figures/threshold_track.h"
#include "core/metrics/class_table.h"

#include <QAbstractSlider>

namespace cutpoint {

class Document;
class ViewState;

/// The threshold on a track that is the score histogram: positive rows above the line and negative rows below it,
/// cut by the handle into the four outcomes.
class ThresholdSlider : public QAbstractSlider {
    Q_OBJECT

public:
    ThresholdSlider(Document& document, const ViewState& viewState, QWidget* parent = nullptr);

    /// One press of an arrow key: a hundredth of the track, or a thousandth.
    void nudge(int direction, bool fine);
    /// The setting that it moves: the threshold, or the least confidence.
    QString key() const;
    double xOf(double threshold) const;

    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    void followView();
    void followCursor();
    void moveTo(double threshold);
    QRectF trackRect() const;
    Ink barInk(bool above, bool reached) const;
    void paintHistogram(QPainter& painter, double cut) const;

    Document& document_;
    const ViewState& viewState_;
    ThresholdTrack track_;
    ClassRule::Kind kind_ = ClassRule::Kind::Threshold;
    Ink focusInk_ = Ink::Positive; ///< kept, as a repaint may come after the run has gone and before `followView`
};

} // namespace cutpoint
