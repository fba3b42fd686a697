#pragma once

#include "core/base/classes.h"
#include "core/base/job.h"
#include "core/data/table.h"
#include "core/experiment/experiment.h"

#include <QPointF>

namespace cutpoint {

/// The rows of a generated example. Students have `hours_of_work`, `hours_of_sleep` and `passed`; the others have
/// `x`, `y` and `class`. The last column is the table's own label, with levels from "0". A canvas has no rows.
Table generate(const DataSource& source);

/// The scores of the Bayes classifier, which knows how a planar example is generated: of two classes the true
/// log-odds, and of more the logarithm of each class's density, less a constant.
ScoreMatrix bestScores(const DataSource& source, std::span<const QPointF> points, const Job& job);

/// Whether `DataSource::classes` shapes an example.
bool takesClassCount(Example example);

/// Whether an example is generated or painted in two columns.
bool isPlanar(Example example);

/// The noise of a generated example whose source gives none.
double defaultNoise(Example example);

} // namespace cutpoint
