#pragma once

#include "core/data/table.h"
#include "core/experiment/experiment.h"

namespace cutpoint {

/// The table with `source.edits` painted on it. Columns that nothing touches are shared. An edit whose row is gone
/// is left out, with a warning.
TablePtr withEdits(const TablePtr& unpainted, const DataSource& source);
/// What `withEdits` was given; the table itself if nothing is painted on it.
TablePtr beforePainting(const TablePtr& table);
const Table& beforePainting(const Table& table);

/// Edits of rows that a filter hides are kept under the numbers from here on, until their rows come back.
constexpr Row firstHiddenRow = 1'000'000'000;

/// The source with each edit under the number that its row has now, and marked so that it can be found again. Added
/// rows follow the table's own, and edits whose rows are gone are dropped, unless a filter may be hiding them. The
/// table may be painted or not.
DataSource withPlacedEdits(DataSource source, const Table& shown);

/// An error about painted edits, with the remedy of removing them.
InputError unpaintable(const QString& cause);

// These take edits that are in place.

/// The rising source rows that are erased.
Rows erasedRows(const DataSource& source);

/// The key in `DataSource::edits` of a row of the painted table. For its row count, the key of the next added row.
Row sourceRow(const DataSource& source, Row row);
Row sourceRow(RowSpan erased, Row row);

} // namespace cutpoint
