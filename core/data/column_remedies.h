#pragma once

#include "core/data/table.h"
#include "core/experiment/data_source.h"

// One-click changes to how a column is read. Each keeps the other choices of `source`.

namespace cutpoint {

Remedy treatAsMissing(const QStringList& values, const Table& table, const Column& column, const DataSource& source);
/// For columns whose NA or 999 was read as missing.
Remedy keepAsValues(const QStringList& columns, const Table& table, const DataSource& source);
/// One choice for each column.
Remedy readAsCategory(const QStringList& columns, const Table& table, const DataSource& source);

} // namespace cutpoint
