#pragma once

#include "core/io/read_table.h"

namespace cutpoint::test {

Table readBytes(const QByteArray& bytes, DataSource source = {});

/// "dose=5.55|6.19; ill:category=yes|no; id#=1|2": names, types other than number, # for identifiers, and cells.
QString describe(const Table& table);
/// The codes of the warnings, separated by spaces.
QString warningCodes(const Table& table);
/// The key of the remedy with which the bytes are refused.
QString remedyKey(const QByteArray& bytes, const DataSource& source = {});

using Files = std::vector<std::pair<QByteArray, QByteArray>>;
QByteArray zipOf(const Files& files);
QByteArray gzipOf(const QByteArray& bytes);

/// A workbook of sheets, each a name and the XML within <worksheet>. Style 1 is a built-in date, 2 a custom date,
/// 3 a number with a unit, and 4 to 6 are durations. A sheet whose name starts with "." is hidden. `settings` go into
/// <workbook>.
QByteArray workbookOf(const Files& sheets, const QByteArray& sharedStrings = {}, const QByteArray& settings = {});

} // namespace cutpoint::test
