#pragma once

#include "core/data/dataset.h"

namespace cutpoint {

/// What a careful reader would question among the features: far cells, numbers that may be codes, and columns that
/// give the label away. It changes nothing.
Warnings checkFeatures(const Dataset& data, const Recipe& recipe);

/// One note for each set of values, such as NA or 999, that was read as missing unasked.
Warnings missingCodeNotes(const Table& table, const DataSource& source);

} // namespace cutpoint
