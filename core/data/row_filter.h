#pragma once

#include "core/data/table.h"
#include "core/experiment/data_source.h"

namespace cutpoint {

/// The rows that meet every condition of `source.filter`. Throws an InputError for a condition that cannot be judged,
/// or if no row is left. A value that its column never has gets a warning.
Rows filteredRows(const Table& table, const DataSource& source, Warnings& warnings);

/// "is at least", "is one of".
QString nameOf(RowTest test);
/// "“age” is at least 18 and “sex” is “F”".
QString describe(const std::vector<RowCondition>& filter);

} // namespace cutpoint
