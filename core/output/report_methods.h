#pragma once

#include "core/pipeline/decide.h"

namespace cutpoint {

/// One paragraph that says exactly what was done, from the rows to the threshold.
QString methodsParagraph(const Run& run, const Decision& decision);
/// The same for a study with no model: how the rows and label came about, and then the sentences of the analysis.
QString methodsWithoutModel(const Run& run, const QStringList& analysis);
/// How intervals and tests allow for the groups of a column.
QString groupsSentence(const QString& column);

/// "pima.csv · Logistic regression, L2 0.01 · seed 1 · threshold 0.5", for the foot of a figure.
QString provenance(const Run& run, double threshold);

} // namespace cutpoint
