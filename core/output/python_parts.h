#pragma once

#include "core/pipeline/run.h"

// The pieces of an exported script. Users' text enters it only through `pythonText`.

namespace cutpoint {

/// A string literal in which no character can end the string, break the line or hide.
QString pythonText(const QString& text);
/// A name or a level as the data file spells it.
QString pythonCell(const QString& text);
/// `start`, the items and `end`: on one line if they fit, else wrapped and indented.
QString pythonItems(const QString& start, const QStringList& items, const QString& end);

/// Whether the rows are written as LIBSVM rather than as CSV.
bool staysSparse(const Run& run);
/// Whether unscaled terms are centred all the same. That moves only the intercept, and some solvers need it.
bool onlyCentres(const Run& run, const PythonEstimator& estimator);

/// Defines `LEVELS`.
void addLevels(PythonCode& code, const Encoder& encoder);
/// Defines `encode`, which makes the run's terms from the columns.
void addEncoding(PythonCode& code, const Run& run, const PythonEstimator& estimator);
/// Defines `classifier`.
void addClassifier(PythonCode& code, const Run& run, PythonEstimator estimator);

} // namespace cutpoint
