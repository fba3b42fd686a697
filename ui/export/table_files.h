#pragma once

#include "core/output/table_text.h"
#include "ui/export/figure_files.h"

// Tables, and the numbers behind figures, as files. Each function throws an InputError or Cancelled.

namespace cutpoint {

enum class TableFormat { Csv, Xlsx };

QString suffixOf(TableFormat format);
std::optional<TableFormat> tableFormatOfPath(const QString& path);

/// Whether the figure is made of cells, and so is copied as a table rather than as a picture.
bool isTable(const Figure& figure, const Cursor& cursor);
/// Such a figure as a reader sees it.
TitledSheet shownTable(const Figure& figure, const Cursor& cursor);

/// The plate's one panel as CSV, or all of its panels as a workbook with a worksheet each.
void writeTables(const Plate& plate, const QString& path, TableFormat format, const Job& job);
/// One file for each panel, as `writeFigures` does.
QStringList writeNumbers(const Plate& plate, const QString& folder, TableFormat format, const Job& job);

} // namespace cutpoint
