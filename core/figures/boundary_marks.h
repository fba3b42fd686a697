#pragma once

#include "core/figures/parts.h"
#include "core/figures/plane.h"

// What the decision boundary shows besides rows and scores.

namespace cutpoint {

/// The boundary of a view that has a run, while it is being built. Moving marks must copy what they need of it.
struct BoundaryScene {
    const View& view;
    const Plane& plane;    ///< `plane.place(view.run->train)` says where each training row lies
    const Surface& scores; ///< the fit's raw scores, calibration included
    const Column* x;       ///< null in a projection
    const Column* y;       ///< null in a projection, and with one feature
    const Job& job;

    /// Gives the one row that a point of the plot stands for. It owns all that it needs. Empty in a projection.
    std::function<Table(QPointF)> rowAt() const;
};

struct BoundaryMarks {
    Layers still; ///< over the shading and under the rows
    /// May be empty. Over the rows, and as quick as any overlay. A layer that comes and goes with the pointer should
    /// have no name, since a new legend moves the plot.
    std::function<Layers(const Cursor&)> moving;
    QString note;
};

/// The marks of the model's family, and the cursor's highlighted region.
BoundaryMarks boundaryMarks(const BoundaryScene& scene);

} // namespace cutpoint
