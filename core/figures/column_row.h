#pragma once

#include "core/data/column_summary.h"
#include "core/figures/figure.h"

namespace cutpoint {

/// "number", "category", "identifier" and so on.
QString typeName(const Column& column);

/// A column as a row of a table: its name, histogram, range, missing count and type.
std::vector<Sheet::Cell> columnRow(const Column& column, const ColumnSummary& summary);

} // namespace cutpoint
