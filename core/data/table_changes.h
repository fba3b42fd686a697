#pragma once

#include "core/base/job.h"
#include "core/data/table.h"
#include "core/experiment/data_source.h"

// What the user does to a table between reading it and painting on it.

namespace cutpoint {

/// The source less all that is done after reading.
DataSource readingPart(DataSource source);

/// The table with its values and columns renamed, and then with the computed columns. It keeps every row.
TablePtr withColumnChanges(const TablePtr& asRead, const DataSource& source, const Job& job);
/// The same, then filtered, and with each row repeated by its count. With nothing to do, it is `asRead` itself.
TablePtr withChanges(const TablePtr& asRead, const DataSource& source, const Job& job);

/// The values of a computed column from the table of the columns before it, which painting has changed.
Column computedColumn(const Table& table, const ComputedColumn& computed, const DataSource& source);

/// Before any change or painting.
TablePtr tableAsRead(const TablePtr& table);
const Table& tableAsRead(const Table& table);

/// Where `source.columns` has a column's reading, however the user spelt it; or else where it would go.
QString readingKey(const DataSource& source, const Table& table, const Column& column);
ColumnReading readingOf(const DataSource& source, const Table& table, const Column& column);

/// Throws an InputError for a name that is empty, or that a column other than `renamed` has.
void requireFreeName(const Table& table, const QString& name, const Column* renamed = nullptr);

} // namespace cutpoint
