#pragma once

#include "core/data/column_summary.h"
#include "core/figures/figure.h"

namespace cutpoint {

/// "number", "category", "identifier" and so on.
QString typeName(const Column& column);

/// One cell of the data in full. Codes such as 007, whose digits a number would lose, are text.
Sheet::Cell dataCell(const Column& column, Row row);

/// A column as a row of a table: its name, histogram, range, missing count and type.
std::vector<Sheet::Cell> columnRow(const Column& column, const ColumnSummary& summary);

} // namespace cutpoint
