#pragma once

#include "core/figures/parts.h"

namespace cutpoint {

inline bool hasManyClasses(const View& view) {
    return view.run && view.run->train->many;
}

/// "setosa against the rest", or nothing for two classes.
QString focusNote(const Label& label);
inline QString focusNote(const Run& run) {
    return focusNote(run.label());
}
/// Says that a two-class figure is of the class in focus, and whether its threshold is the one in force.
Figure withFocusNoted(Figure figure, const Run& run);

/// Builds a two-class figure that has a threshold, for any number of classes.
template <auto build>
Figure inFocus(const View& view, const Options& options, const Job& job) {
    return withFocusNoted(build(view, options, job), *view.run);
}

/// "4 of 132 wrong (3.0%) · 18 undecided"
QString mistakesCaption(const ClassConfusion& counts);
/// The same for any number of classes.
QString mistakesCaption(const ScoredRows& rows, const Threshold& threshold);
/// "Recall = 44 / (44 + 15) = 74.6%", for any number of classes.
QString workedMetric(Metric metric, const ScoredRows& rows, const Threshold& threshold);
/// The middle part of that alone.
QString arithmeticOf(Metric metric, const ScoredRows& rows, const Threshold& threshold);

/// A kind that applies to more than two classes.
FigureKind manyClassKind(const QString& id, const QString& title, decltype(FigureKind::build) build);
/// Puts a class in focus. Does nothing if `id` is of none.
Action focusOn(const QStringList& names, qsizetype id);
/// The figure "metrics" for more than two classes.
Figure classMetricsFigure(const View& view);

} // namespace cutpoint
