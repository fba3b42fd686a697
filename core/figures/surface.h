#pragma once

#include "core/figures/axes.h"

namespace cutpoint {

/// The values of a function at the centres of the cells of a square grid, row by row from the lowest y.
struct Surface {
    Range x;
    Range y;
    int side = 0;
    std::vector<double> values;

    std::size_t size() const { return static_cast<std::size_t>(side) * side; }
    QPointF centre(std::size_t cell) const;
    std::vector<QPointF> centres() const;

    /// The same function on a finer grid, by cubic interpolation, which keeps a narrow valley in one piece.
    Surface refined(int factor) const;
    /// Where the values cross a level: marching squares. A value at the level counts as above it.
    QList<QLineF> contour(double level) const;
    Shading shading(const std::function<double(double)>& strength) const;
};

/// A surface whose outer centres lie on the edges of the plot, so that its contours reach them. It has no values yet.
Surface surfaceOver(const Axis& x, const Axis& y, int side);

} // namespace cutpoint
