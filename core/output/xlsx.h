#pragma once

#include "core/output/csv.h"
#include "core/output/table_text.h"

#include <span>

// Excel workbooks. Numbers have full precision and show the decimals of their text; all else is text, and never a
// formula. Each function throws an InputError for a table that a worksheet cannot hold.

namespace cutpoint {

/// With a worksheet for each table.
QByteArray toXlsx(std::span<const TitledSheet> tables, const Job& job = {});

/// Rows as `writeCsv` has them: in a workbook if the path ends in ".xlsx", and otherwise as CSV.
void writeRowsFile(std::span<const CsvRows> parts, const QString& path, const Job& job);

} // namespace cutpoint
