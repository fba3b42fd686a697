#pragma once

#include "core/data/table.h"
#include "core/experiment/data_source.h"

namespace cutpoint {

/// Throws an InputError if the column holds stray words, with a remedy that adds them to the `source`'s missing values.
void refuseStrays(const Table& table, const Column& column, const DataSource& source);

} // namespace cutpoint
