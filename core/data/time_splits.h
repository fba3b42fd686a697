#pragma once

#include "core/data/splitter.h"

// Splits that train on earlier rows and test on later ones. A cut moves to the nearest change of time, so that rows of
// one time stay together. The rows must have `times`.

namespace cutpoint {

/// Null without `validation.time`. Throws an InputError that names a column or cell that gives no time.
std::shared_ptr<const Timeline> findTimes(const Table& table, const QString& label, const Recipe& recipe);

/// About `training` rows to learn from. Throws an InputError if none is left to test.
Split laterHoldout(const LabelledRows& rows, std::size_t training);
/// As scikit-learn's TimeSeriesSplit: each fold trains on all earlier rows, and the earliest are never tested. There
/// are fewer folds if there are few distinct times. Throws an InputError if a fold has one class to learn from.
Splits laterFolds(const LabelledRows& rows, int count);
/// Those of five such folds that have enough to learn from. None if together they do not test two classes.
Splits laterInnerFolds(const LabelledRows& rows);

/// The earliest and the latest time of some rows, as their cells spell them.
std::pair<QString, QString> timeSpan(const LabelledRows& rows);

} // namespace cutpoint
