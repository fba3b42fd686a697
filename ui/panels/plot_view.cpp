#include "ui/panels/plot_view.h"

#include "ui/panels/view_state.h"
#include "ui/style/widgets.h"

#include <QCoreApplication>
#include <QMouseEvent>
#include <QPushButton>
#include <QScrollBar>

#include <cmath>

namespace cutpoint {
namespace {

constexpr double zoomPerNotch = 1.25;
constexpr double deepestZoom = 1e6;
/// In pixels. No more than a brush reaches, so that the keys can get to every row.
constexpr double crosshairStep = 6;

/// The stretch that starts `from` and is `length` long, both as shares of the whole, moved to lie within it.
Stretch partOf(const Stretch& whole, double from, double length) {
    if (length > 0.999)
        return whole;
    from = std::clamp(from, 0.0, 1 - length);
    return {whole.at(from), whole.at(from + length)};
}

Stretch zoomed(const Stretch& whole, const Stretch& shown, double centre, double factor) {
    const double share = shown.length() / whole.length();
    // Doubles must still tell the ticks apart.
    const double least = std::max(1 / deepestZoom, 1e-11 * std::abs(centre / whole.length()));
    const double length = std::max(share / factor, std::min(share, least));
    return partOf(whole, whole.shareOf(centre) - shown.shareOf(centre) * length, length);
}

Stretch shifted(const Stretch& whole, const Stretch& shown, double share) {
    return partOf(whole, whole.shareOf(shown.at(share)), shown.length() / whole.length());
}

void paintCrosshair(const Canvas& canvas, QPointF at) {
    constexpr double arm = 9;
    canvas.painter.setPen(QPen(canvas.theme.colour(Ink::Text), 1.5));
    canvas.painter.drawLine(at - QPointF(arm, 0), at + QPointF(arm, 0));
    canvas.painter.drawLine(at - QPointF(0, arm), at + QPointF(0, arm));
}

} // namespace

PlotView::PlotView(Document& document, const ViewState& viewState, QWidget* parent)
    : QWidget(parent), gestures_(document, shown_, [this](const Action& action) { Q_EMIT actionRequested(action); }),
      resetButton_(new QPushButton(tr("Reset zoom"), this)), rowsBar_(new QScrollBar(Qt::Vertical, this)) {
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMouseTracking(true);
    setFocusPolicy(Qt::TabFocus);
    resetButton_->hide();
    resetButton_->setFocusPolicy(Qt::TabFocus);
    resetButton_->setCursor(Qt::ArrowCursor);
    resetButton_->setToolTip(tr("Show the whole figure again. To move about, drag with Ctrl or the middle button."));
    connect(resetButton_, &QPushButton::clicked, this, &PlotView::resetZoom);
    rowsBar_->hide();
    rowsBar_->setAccessibleName(tr("Lines"));
    makeSlim(*rowsBar_);
    connect(rowsBar_, &QScrollBar::valueChanged, this, [this](int row) {
        shown_.setFirstRow(row);
        update();
    });
    connect(&viewState, &ViewState::presentingChanged, this, [this, &viewState] {
        shown_.setTerse(viewState.presenting());
        update();
    });
}

void PlotView::showFigure(FigurePtr figure, Overlay overlay, const Cursor& cursor) {
    const FigurePtr& old = shown_.figure();
    // A zoom outlives new numbers, but not new axes.
    if (zoom_ && old && (figure->x.title != old->x.title || figure->y.title != old->y.title))
        resetZoom();
    setAccessibleDescription(figure->message.isEmpty() ? overlay.caption : figure->message);
    // A diagram that is fitted to its room makes its overlay again.
    Cursor own = cursor;
    own.pointer = pointer_;
    shown_.show(std::move(figure), std::move(overlay), std::move(own));
    update();
}

void PlotView::setMenuAxes(Qt::Orientations axes) {
    shown_.setMenuAxes(axes);
    update();
}

void PlotView::paintEvent(QPaintEvent*) {
    const Theme& theme = screenTheme();
    QPainter painter(this);
    if (!shown_.figure()) {
        painter.fillRect(rect(), theme.paper());
        return;
    }
    const Job job;
    const QRectF room = rect().adjusted(4, 2, -4, -2);
    const QSize pixels = (QSizeF(size()) * devicePixelRatio() + QSizeF(0.499, 0.499)).toSize();
    if (shown_.layOut(room, theme) || still_.size() != pixels) {
        if (still_.size() != pixels)
            still_ = QImage(pixels, QImage::Format_RGB32);
        still_.setDevicePixelRatio(devicePixelRatio());
        still_.fill(theme.paper());
        QPainter stillPainter(&still_);
        shown_.paintStill({stillPainter, theme, job});
        placeRowsBar();
    }
    painter.drawImage(0, 0, still_);
    const Canvas canvas{painter, theme, job};
    shown_.paintMoving(canvas);
    gestures_.paint(canvas);
    if (crosshair_ && shown_.mapping()) {
        const QPointF held = shown_.mapping()->heldWithin(*crosshair_);
        if (hover_ == crosshair_)
            hover_ = held;
        crosshair_ = held;
        paintCrosshair(canvas, held);
    }
    readout_ = hover_ ? readoutAt(shown_, *hover_, theme.textSize) : std::nullopt;
    if (readout_)
        paintReadout(canvas, *readout_, room);
    if (hasFocus()) {
        painter.setPen(QPen(theme.colour(Ink::Accent), 1, Qt::DotLine));
        painter.setBrush(Qt::NoBrush);
        painter.drawRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5));
    }
}

void PlotView::placeRowsBar() {
    rowsBar_->setGeometry(width() - slimBarWidth, 0, slimBarWidth, static_cast<int>(shown_.contentBox().bottom()));
    rowsBar_->setPageStep(shown_.rowsShown());
    rowsBar_->setMaximum(shown_.rowsHidden());
    rowsBar_->setVisible(shown_.rowsHidden() > 0);
}

void PlotView::resizeEvent(QResizeEvent*) {
    resetButton_->adjustSize();
    resetButton_->move(width() - resetButton_->width() - 2, 0);
}

void PlotView::mousePressEvent(QMouseEvent* event) {
    dropCrosshair();
    const bool left = event->button() == Qt::LeftButton;
    if (const auto axis = shown_.menuAt(event->position()); axis && left) {
        Q_EMIT axisMenuRequested(*axis, event->globalPosition().toPoint());
    } else {
        const bool taken = left && !event->modifiers().testFlag(Qt::ControlModifier) && startGesture(event->position());
        if (!taken && zoom_ && (left || event->button() == Qt::MiddleButton)) {
            panFrom_ = event->position();
            setCursor(Qt::ClosedHandCursor);
        }
    }
    setHover({});
    update();
}

void PlotView::mouseMoveEvent(QMouseEvent* event) {
    dropCrosshair();
    const QPointF pixel = event->position();
    if (event->buttons() == Qt::NoButton && (panFrom_ || gestures_.isActive()))
        finishGesture(); // a menu or a dialog took the release
    if (panFrom_) {
        pan(pixel - *std::exchange(panFrom_, pixel));
    } else if (gestures_.isActive()) {
        gestures_.move(pixel);
    } else {
        setCursor(shown_.menuAt(pixel) ? Qt::PointingHandCursor : gestures_.cursorAt(pixel));
        const QString words = shown_.cutWordsAt(pixel);
        setToolTip(words.isEmpty() ? words : asPlainText(words));
        if (!gestures_.isPainting())
            setHover(pixel);
    }
    update();
}

void PlotView::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() != Qt::RightButton)
        finishGesture();
    setCursor(gestures_.cursorAt(event->position()));
}

void PlotView::mouseDoubleClickEvent(QMouseEvent* event) {
    const Box* box = shown_.boxAt(event->position());
    if (event->button() != Qt::LeftButton || gestures_.isPainting() || (box && box->button)) {
        mousePressEvent(event);
        return;
    }
    gestures_.takeBack();
    Q_EMIT enlargeRequested();
}

void PlotView::leaveEvent(QEvent*) {
    setHover({});
    if (readout_)
        update();
}

void PlotView::hideEvent(QHideEvent*) {
    finishGesture();
    setHover({});
}

void PlotView::setHover(std::optional<QPointF> pixel) {
    hover_ = pixel;
    const Mapping* mapping = shown_.mapping();
    const bool follows = pixel && mapping && mapping->shows(*pixel) && shown_.figure()->followsPointer;
    const std::optional<QPointF> at = follows ? std::optional(mapping->toData(*pixel)) : std::nullopt;
    if (std::exchange(pointer_, at) == at)
        return;
    gestures_.hover(at);
    Q_EMIT pointerMoved();
}

bool PlotView::startGesture(QPointF pixel) {
    if (!gestures_.press(pixel))
        return false;
    // The axes hold still under the pointer, although the figure changes.
    if ((gestures_.isPainting() || shown_.figure()->steadyDrag) && shown_.mapping())
        shown_.setZoom(shown_.mapping()->shown);
    return true;
}

void PlotView::finishGesture() {
    gestures_.release();
    panFrom_.reset();
    shown_.setZoom(zoom_);
    update();
}

void PlotView::moveCrosshair(QPointF by, bool dragging) {
    const QPointF from = crosshair_.value_or(shown_.mapping()->area.center());
    const QPointF to = shown_.mapping()->heldWithin(from + by);
    if (dragging && !gestures_.isActive())
        startGesture(from);
    crosshair_ = to;
    gestures_.move(to);
    setHover(gestures_.isActive() || gestures_.isPainting() ? std::nullopt : crosshair_);
    update();
}

void PlotView::dropCrosshair() {
    if (!std::exchange(crosshair_, {}))
        return;
    finishGesture();
    setHover({});
}

void PlotView::wheelEvent(QWheelEvent* event) {
    if (rowsBar_->isVisible())
        QCoreApplication::sendEvent(rowsBar_, event);
    else
        zoomAt(event->position(), std::pow(zoomPerNotch, event->angleDelta().y() / 120.0));
}

void PlotView::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    const QPointF centre = shown_.mapping() ? shown_.mapping()->area.center() : QPointF();
    const int across = (key == Qt::Key_Left) - (key == Qt::Key_Right);
    const int down = (key == Qt::Key_Up) - (key == Qt::Key_Down);
    const bool enter = key == Qt::Key_Return || key == Qt::Key_Enter;
    if (shown_.mapping() && event->modifiers().testFlag(Qt::ControlModifier) && (across != 0 || down != 0))
        moveCrosshair(-crosshairStep * QPointF(across, down), event->modifiers().testFlag(Qt::ShiftModifier));
    else if (enter && crosshair_ && shown_.mapping()) {
        if (!gestures_.isActive())
            startGesture(*crosshair_);
        finishGesture();
    } else if (enter)
        Q_EMIT enlargeRequested();
    else if (key == Qt::Key_Plus || key == Qt::Key_Equal || key == Qt::Key_Minus)
        zoomAt(centre, key == Qt::Key_Minus ? 1 / zoomPerNotch : zoomPerNotch);
    else if (key == Qt::Key_Home)
        resetZoom();
    else if (rowsBar_->isVisible() && down != 0)
        rowsBar_->setValue(rowsBar_->value() - down);
    else if (shown_.matrix() && down != 0)
        gestures_.choose(static_cast<Outcome>(keyedCell_ = (keyedCell_ - down + 4) % 4));
    else if (const auto* matrix = std::get_if<ClassMatrix>(&shown_.overlay().content); matrix && down != 0) {
        const int cells = matrix->rows() * matrix->columns();
        keyedCell_ = (keyedCell_ - down + cells) % cells;
        gestures_.choose(ClassCell{keyedCell_ / matrix->columns(), keyedCell_ % matrix->columns()});
    } else if (zoom_ && (across != 0 || down != 0))
        pan(QPointF(across * width(), down * height()) / 10);
    else
        QWidget::keyPressEvent(event);
}

void PlotView::keyReleaseEvent(QKeyEvent* event) {
    if (crosshair_ && event->key() == Qt::Key_Shift)
        finishGesture();
    QWidget::keyReleaseEvent(event);
}

void PlotView::focusOutEvent(QFocusEvent* event) {
    dropCrosshair();
    QWidget::focusOutEvent(event);
}

void PlotView::setZoom(std::optional<Viewport> zoom) {
    zoom_ = zoom && *zoom == shown_.wholeView() ? std::nullopt : zoom;
    shown_.setZoom(zoom_);
    resetButton_->setVisible(zoom_.has_value());
    update();
}

void PlotView::zoomAt(QPointF pixel, double factor) {
    if (!shown_.mapping() || gestures_.isActive())
        return;
    const Viewport whole = shown_.wholeView();
    const Mapping mapping{shown_.mapping()->area, zoom_.value_or(whole)};
    const QPointF centre = mapping.toData(pixel);
    // Zooming a list of bars is for reading its names, so the bars keep their length.
    const bool isList = !shown_.yAxis().categories.isEmpty() && shown_.clouds().empty();
    setZoom(Viewport{zoomed(whole.x, mapping.shown.x, centre.x(), isList ? 1 : factor),
                     zoomed(whole.y, mapping.shown.y, centre.y(), factor)});
}

void PlotView::pan(QPointF by) {
    if (!shown_.mapping() || !zoom_)
        return;
    const QRectF& area = shown_.mapping()->area;
    const Viewport whole = shown_.wholeView();
    setZoom(Viewport{shifted(whole.x, zoom_->x, -by.x() / area.width()),
                     shifted(whole.y, zoom_->y, by.y() / area.height())});
}

} // namespace cutpoint
