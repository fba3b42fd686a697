#pragma once

#include "core/figures/pixel_map.h"

#include <algorithm>

// What the diagrams that lay themselves out have in common. Rooms are measured in heights of the text.

namespace cutpoint {

/// A figure that `draw` lays out anew for each room. Until it has one, it is laid out for a small panel.
inline Figure fittingDiagram(QSizeF leastRoom, const std::function<Figure(QSizeF room)>& draw) {
    Figure figure = draw(leastRoom.expandedTo({28, 20}));
    figure.fittedTo = draw;
    figure.leastRoom = leastRoom;
    return figure;
}

/// Empty, with a unit to each height of the text.
inline Figure diagramIn(QSizeF room) {
    return {.x = Axis::hidden(0, room.width()), .y = Axis::hidden(0, room.height())};
}

/// As large as fits the cell, with its name under it.
inline void addPicture(Figure& diagram, const Shading& picture, const QString& name, const QRectF& cell) {
    const Shading framed = framedIn(picture, cell.adjusted(0.2, 1.5, -0.2, -0.2));
    diagram.layers.emplace_back(framed);
    diagram.layers.emplace_back(
        Texts{.items = {{{cell.center().x(), framed.extent.top() - 0.7}, name, Qt::AlignCenter, cell.width()}}});
}

/// Equal cells that fill a room, row by row from the top, each as large a picture of this shape as can be.
inline std::vector<QRectF> tiledCells(int count, QSizeF room, double widthToHeight = 1) {
    const auto cellOf = [&](int across) {
        const int down = (count + across - 1) / across;
        return QSizeF(room.width() / across, room.height() / down);
    };
    const auto sizeOf = [&](int across) {
        return std::min(cellOf(across).width(), widthToHeight * cellOf(across).height());
    };
    int across = 1;
    for (int tried = 2; tried <= count; ++tried)
        if (sizeOf(tried) > sizeOf(across))
            across = tried;
    const QSizeF cell = cellOf(across);
    std::vector<QRectF> cells;
    for (int place = 0; place < count; ++place) {
        const auto [row, column] = std::div(place, across);
        cells.emplace_back(QPointF(column * cell.width(), room.height() - (row + 1) * cell.height()), cell);
    }
    return cells;
}

/// Takes the points of a plot into a box of a diagram.
struct Inset {
    QRectF box;
    Axis x;
    Axis y;

    QPointF operator()(QPointF point) const {
        return {box.left() + box.width() * (point.x() - x.min) / (x.max - x.min),
                box.top() + box.height() * (point.y() - y.min) / (y.max - y.min)};
    }
};

} // namespace cutpoint
