#pragma once

#include "core/figures/catalogue.h"
#include "core/figures/class_regions.h"

namespace cutpoint {

using Points = std::shared_ptr<const std::vector<QPointF>>;

/// With more features than this, two of them say little, and nobody can paint a row.
inline constexpr qsizetype mostSliced = 60;

/// A way to lay rows and scores out in two dimensions.
struct Plane {
    Axis x;
    Axis y;
    QString note;
    bool square = false; ///< as in a Figure
    std::function<Points(const ScoredRowsPtr&)> place;
    std::function<ClassSurface(const Fit&)> classScores; ///< raw, over the whole plot

    /// Those of the positive class, of two.
    Surface scores(const Fit& fit) const { return classScores(fit).of(1); }
};

/// One or two columns of a table in their own units, with the other features of `fit` held at their typical values.
/// `y` and `fit` may be null. The plane lives no longer than its arguments.
Plane slice(const Table& table, const Column& x, const Column* y, const Fit* fit, const Job& job, bool square = false);
/// Whether a slice of this source is a plain x and y, in which a circle should look round.
bool hasEqualUnits(const DataSource& source);

/// A row of the slice for each cell of a surface.
Table sliceTable(const Column& x, const Column* y, const Surface& surface, const Encoder& encoder);

/// The score of the `shown` rows across, and up the direction in which the training rows vary most. Without `shown`
/// it gives no model away: both axes are such directions. The plane lives no longer than its arguments.
Plane projection(const Run& run, const ScoredRowsPtr& shown, const Job& job);

/// For many classes: the two directions that part them best. A place stands for rows of many kinds, so its scores are
/// the mean of those of the rows that lie near it, and NaN far from all. The plane lives no longer than its arguments.
Plane classProjection(const Run& run, bool withModel, const Job& job);

/// A place on an axis, to as many digits as a pointer can mean.
QString formatPlace(double place, const Range& axis);
/// The cell that puts a row at this place on a column's axis.
QString cellAt(const Column& column, const Axis& axis, double place);

} // namespace cutpoint
