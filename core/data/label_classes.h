#pragma once

#include "core/data/label.h"

namespace cutpoint {

/// Whether a column with these distinct values holds measurements, rather than the codes of classes.
bool holdsMeasurements(const Column& column, const std::vector<ValueCount>& values);

/// A class for each of three or more values. Throws an InputError if they are measurements, too many, or two classes
/// and some slips.
Label labelOfEveryValue(const Table& table, const Column& column, const std::vector<ValueCount>& values);

/// A class for each list of values. Of two classes, the second is the positive.
Label labelOfClasses(const QString& column, const ValuesByClass& classes);

} // namespace cutpoint
