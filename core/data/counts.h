#pragma once

#include "core/data/table.h"
#include "core/experiment/data_source.h"

namespace cutpoint {

/// The chosen column of counts, or else the file's own. Null if rows count once.
const Column* countsColumn(const Table& table, const DataSource& source);

/// Each of `rows` as often as its count says. Throws an InputError that names a cell that is no count, or for a total
/// that would fill the memory.
Rows repeatedRows(const Table& table, const Column& counts, RowSpan rows);

} // namespace cutpoint
