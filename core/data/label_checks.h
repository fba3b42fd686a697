#pragma once

#include "core/data/label.h"

namespace cutpoint {

/// Throws an InputError if a positive value occurs nowhere, if a final full stop parts two classes, or if the test
/// table, which may be null, has a value that would silently become negative.
void checkLabelValues(const Label& label, const LabelSettings& settings, const Table& table, const Table* testTable);

} // namespace cutpoint
