#pragma once

#include "core/data/table.h"
#include "core/experiment/experiment.h"

namespace cutpoint {

/// The table with `source.edits` painted on it. Columns that nothing touches are shared.
TablePtr withEdits(const TablePtr& unpainted, const DataSource& source);

/// The rising source rows that are erased.
Rows erasedRows(const DataSource& source);

/// The key in `DataSource::edits` of a row of the painted table. For its row count, the key of the next added row.
Row sourceRow(const DataSource& source, Row row);
Row sourceRow(RowSpan erased, Row row);

} // namespace cutpoint
