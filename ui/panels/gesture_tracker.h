#pragma once

#include "ui/charts/figure_painter.h"

namespace cutpoint {

class Document;

/// Turns the left button's presses and moves over a figure into gestures, and carries out the figure's answers.
class GestureTracker {
public:
    /// `carryOut` is given each action.
    GestureTracker(Document& document, const FigurePainter& shown, std::function<void(const Action&)> carryOut)
        : document_(document), shown_(shown), carryOut_(std::move(carryOut)) {}

    /// With a tool, the button paints on a figure that allows it.
    void setTool(std::optional<Brush::Tool> tool, const QString& cell) {
        tool_ = tool;
        cell_ = cell;
    }
    bool isPainting() const;
    Qt::CursorShape cursorAt(QPointF pixel) const;

    /// False if the figure has no use for a press there.
    bool press(QPointF pixel);
    void move(QPointF pixel);
    void release();
    bool isActive() const { return !trail_.isEmpty(); }
    /// Undoes what the last press did, since it turned out to be half of a double click.
    void takeBack();
    /// A cell of a matrix.
    void choose(const Gesture& cell);
    /// Tells the figure where the mouse is, in data coordinates.
    void hover(std::optional<QPointF> at);

    /// The span, lasso or line being drawn.
    void paint(const Canvas& canvas) const;

private:
    struct Before {
        int undoIndex = 0;
        std::shared_ptr<const Selection> selection;
        std::size_t entry = 0;
    };

    void send(const Gesture& gesture);
    void brush(QPointF pixel);
    Lasso lasso() const;
    Lasso inData(const QPolygonF& pixels) const;

    Document& document_;
    const FigurePainter& shown_;
    std::function<void(const Action&)> carryOut_;
    std::optional<Brush::Tool> tool_;
    QString cell_;      ///< the label that AddClass paints
    QPointF pressedAt_; ///< in data coordinates
    QPolygonF trail_;   ///< the pixels of the gesture in hand
    std::optional<Row> heldRow_;
    FigurePtr heldFigure_; ///< answers the whole of a steady drag
    Action lastAction_;
    Before before_;
};

} // namespace cutpoint
