#pragma once

#include "core/figures/catalogue.h"
#include "core/figures/class_regions.h"

namespace cutpoint {

using Points = std::shared_ptr<const std::vector<QPointF>>;

/// With more features than this, a slice through two says too little, and painting is turned off.
inline constexpr qsizetype maxSliceFeatures = 60;

/// A way to lay rows and scores out in two dimensions.
struct Plane {
    Axis x;
    Axis y;
    QString note;
    bool square = false; ///< as in a Figure
    std::function<Points(const ScoredRowsPtr&)> place;
    std::function<ClassSurface(const Fit&)> classScores; ///< raw, over the whole plot

    bool contains(QPointF point) const {
        return Range{x.min, x.max}.contains(point.x()) && Range{y.min, y.max}.contains(point.y());
    }
    /// Those of the positive class, of two.
    Surface scores(const Fit& fit) const { return classScores(fit).of(1); }
};

/// How finely a slice is scored. A coarse grid is for a first look.
enum class Resolution { Fine, Coarse };
/// The cells along each side of a slice: fewer where each costs more.
int gridSide(const Fit& fit, Resolution resolution);

/// One or two columns of a table in their own units, with the other features of `fit` held at their typical values.
/// `y` and `fit` may be null. The plane lives no longer than its arguments.
Plane slice(const Table& table, const Column& x, const Column* y, const Fit* fit, const Job& job, bool square = false,
            Resolution resolution = Resolution::Fine);
/// Whether a slice of this source is a plain x and y, in which a circle should look round.
bool hasEqualUnits(const DataSource& source);

/// A row for each point of a slice, with the typical values of the other features.
Table sliceTable(const Column& x, const Column* y, std::span<const QPointF> points, const Encoder& encoder);

/// x is the score of the `shown` rows, and y the first principal component of the training rows. Without `shown`
/// the axes are the first two components, which hide the model. The plane lives no longer than its arguments.
Plane projection(const Run& run, const ScoredRowsPtr& shown, const Job& job);

/// For many classes: Fisher's first two discriminants. Many different rows project to one point, so its scores are
/// the mean of those of the rows near it, and NaN far from all rows. The plane lives no longer than its arguments.
Plane classProjection(const Run& run, bool withModel, const Job& job);

/// A place on an axis, with about four digits across the axis, since a mouse is no more precise.
QString formatPlace(double place, const Range& axis);
/// The cell that puts a row at this place on a column's axis.
QString cellAt(const Column& column, const Axis& axis, double place);

} // namespace cutpoint
