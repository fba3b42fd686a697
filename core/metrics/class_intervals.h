#pragma once

#include "core/base/classes.h"
#include "core/metrics/clustered_classes.h"
#include "core/metrics/threshold_table.h"

// Intervals for the metrics of many classes, all at 95%. They take the size of each class as given.

namespace cutpoint {

/// Of one class's precision, recall or F1.
std::optional<Interval> classInterval(Metric metric, const Confusion& counts, const ClusteredCounts& clustered);

/// Of `macroAverage`, for the same three.
std::optional<Interval> averageInterval(Metric metric, const ClassConfusion& counts, const ClusteredClasses& clustered,
                                        bool byRows = false);

/// The mean AUC of the classes, each against the rest.
struct MeanAuc {
    double value = 0;
    std::optional<Interval> interval; ///< none for too few clusters
};
/// `tables` and `rankings` are those of the columns of `raw`. Empty if no class has an AUC.
std::optional<MeanAuc> meanAuc(const ScoreMatrix& raw, const ClassIds& classes, std::span<const ThresholdTable> tables,
                               std::span<const Ranking> rankings, const Clusters& clusters, bool byRows = false);

} // namespace cutpoint
