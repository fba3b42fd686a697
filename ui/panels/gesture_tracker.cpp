#include "ui/panels/gesture_tracker.h"

#include "ui/document/document.h"

#include <QUndoStack>

namespace cutpoint {
namespace {

/// In pixels: how near counts as under the pointer, and how far apart a stroke lays its rows.
constexpr double pointerReach = 8;
constexpr double strokeSpacing = 12;

} // namespace

bool GestureTracker::isPainting() const {
    return tool_ && shown_.figure() && shown_.figure()->paintable;
}

Qt::CursorShape GestureTracker::cursorAt(QPointF pixel) const {
    if (!shown_.figure() || !shown_.figure()->respond)
        return Qt::ArrowCursor;
    if (shown_.matrix())
        return shown_.matrix()->cellAt(pixel) ? Qt::PointingHandCursor : Qt::ArrowCursor;
    if (shown_.classMatrix())
        return shown_.classMatrix()->cellAt(pixel) ? Qt::PointingHandCursor : Qt::ArrowCursor;
    // A handle at the very edge reaches a little outside the plot.
    if (!shown_.mapping() || QLineF(pixel, shown_.mapping()->heldWithin(pixel)).length() > pointerReach / 2)
        return Qt::ArrowCursor;
    if (isPainting())
        return tool_ == Brush::Tool::Move ? Qt::SizeAllCursor : Qt::CrossCursor;
    const Figure::Pointer pointer = shown_.figure()->pointer;
    if (pointer == Figure::Pointer::None)
        return Qt::ArrowCursor;
    return pointer == Figure::Pointer::Click || pointer == Figure::Pointer::Drag ? Qt::PointingHandCursor
                                                                                 : Qt::CrossCursor;
}

bool GestureTracker::press(QPointF pixel) {
    lastAction_ = {};
    if (cursorAt(pixel) == Qt::ArrowCursor)
        return false;
    before_ = {document_.undoStack()->index(), document_.cursor().selection,
               document_.view().run ? document_.entry() : 0};
    if (shown_.matrix() || shown_.classMatrix()) {
        choose(shown_.matrix() ? Gesture(*shown_.matrix()->cellAt(pixel))
                               : Gesture(*shown_.classMatrix()->cellAt(pixel)));
        return true;
    }
    pixel = shown_.mapping()->heldWithin(pixel);
    trail_ = {pixel};
    pressedAt_ = shown_.mapping()->toData(pixel);
    heldRow_.reset();
    heldFigure_ = shown_.figure()->steadyDrag ? shown_.figure() : nullptr;
    const Figure::Pointer pointer = shown_.figure()->pointer;
    if (isPainting())
        brush(pixel);
    else if (pointer == Figure::Pointer::Click || pointer == Figure::Pointer::Drag)
        send(Drag{pressedAt_, pressedAt_});
    return true;
}

void GestureTracker::move(QPointF pixel) {
    if (!isActive() || !shown_.mapping())
        return;
    pixel = shown_.mapping()->heldWithin(pixel);
    const bool adding = isPainting() && Brush::adds(*tool_);
    if (QLineF(pixel, trail_.last()).length() < (adding ? strokeSpacing : 0.5))
        return;
    trail_.append(pixel);
    // Relabelling flips a row, so a drag would flip it back and forth.
    if (isPainting() && tool_ != Brush::Tool::Relabel)
        brush(pixel);
    else if (!isPainting() && shown_.figure()->pointer == Figure::Pointer::Drag)
        send(Drag{shown_.mapping()->toData(pixel), pressedAt_});
}

void GestureTracker::release() {
    if (!isActive())
        return;
    if (const Mapping* mapping = shown_.mapping(); mapping && !isPainting()) {
        const double first = mapping->toData(trail_.first()).x();
        const double last = mapping->toData(trail_.last()).x();
        if (shown_.figure()->pointer == Figure::Pointer::Span)
            send(Span{std::min(first, last), std::max(first, last)});
        else if (shown_.figure()->pointer == Figure::Pointer::Lasso)
            send(lasso());
        else if (shown_.figure()->pointer == Figure::Pointer::Pen)
            send(inData(trail_));
    }
    trail_.clear();
    heldFigure_.reset();
    document_.endGesture();
}

void GestureTracker::takeBack() {
    const Action action = std::exchange(lastAction_, {});
    if (std::holds_alternative<Selection>(action))
        document_.apply(before_.selection ? *before_.selection : Selection());
    else if (std::holds_alternative<Rewind>(action))
        document_.apply(Rewind{before_.entry});
    else if (!std::holds_alternative<std::monostate>(action))
        document_.undoStack()->setIndex(before_.undoIndex);
    document_.endGesture();
}

void GestureTracker::choose(const Gesture& cell) {
    send(cell);
    document_.endGesture();
}

void GestureTracker::hover(std::optional<QPointF> at) {
    if (const FigurePtr figure = shown_.figure(); figure && figure->followsPointer && figure->respond)
        carryOut_(figure->respond(Hover{at}, document_.cursor()));
    // The figure that lit something may have gone since.
    if (!at)
        carryOut_(Highlight());
}

void GestureTracker::send(const Gesture& gesture) {
    const FigurePtr figure = heldFigure_ ? heldFigure_ : shown_.figure();
    lastAction_ = figure->respond ? figure->respond(gesture, document_.cursor()) : Action();
    carryOut_(lastAction_);
}

void GestureTracker::brush(QPointF pixel) {
    const Mapping& mapping = *shown_.mapping();
    const QPointF at = mapping.toData(pixel);
    const QPointF reach = mapping.toData(pixel + QPointF(pointerReach, -pointerReach)) - at;
    send(Brush{*tool_, at, {std::abs(reach.x()), std::abs(reach.y())}, heldRow_, cell_});
    if (const auto* paint = std::get_if<Paint>(&lastAction_);
        paint && tool_ == Brush::Tool::Move && !paint->edits.empty())
        heldRow_ = paint->edits.begin()->first;
}

/// A click makes a small lasso round the pointer.
Lasso GestureTracker::lasso() const {
    const QSizeF extent = trail_.boundingRect().size();
    const QPointF corner(pointerReach / 2, pointerReach / 2);
    const bool click = std::max(extent.width(), extent.height()) < pointerReach / 2;
    return inData(click ? QPolygonF(QRectF(trail_.first() - corner, trail_.first() + corner)) : trail_);
}

Lasso GestureTracker::inData(const QPolygonF& pixels) const {
    Lasso lasso;
    for (const QPointF& pixel : pixels)
        lasso.outline.append(shown_.mapping()->toData(pixel));
    return lasso;
}

void GestureTracker::paint(const Canvas& canvas) const {
    if (trail_.size() < 2 || isPainting() || !shown_.mapping())
        return;
    const QRectF& area = shown_.mapping()->area;
    canvas.painter.setPen(QPen(canvas.theme.colour(Ink::Accent), canvas.theme.scale()));
    canvas.painter.setBrush(areaColour(canvas.theme, Ink::Accent));
    if (shown_.figure()->pointer == Figure::Pointer::Span)
        canvas.painter.drawRect(
            QRectF(QPointF(trail_.first().x(), area.top()), QPointF(trail_.last().x(), area.bottom())));
    else if (shown_.figure()->pointer == Figure::Pointer::Lasso)
        canvas.painter.drawPolygon(trail_);
    else if (shown_.figure()->pointer == Figure::Pointer::Pen) {
        canvas.painter.setPen(penOf(canvas.theme, Ink::Accent, Stroke::Solid));
        canvas.painter.drawPolyline(trail_);
    }
}

} // namespace cutpoint
