#pragma once

#include "core/base/job.h"
#include "core/data/table.h"

// CSV that spreadsheets and programs both read rightly: commas, decimal points, numbers at full precision, and UTF-8,
// with a byte-order mark if any text needs one.

class QIODevice;

namespace cutpoint {

struct Sheet;

/// Text that a spreadsheet would run as a formula gets an apostrophe in front, which the readers take off again.
QString defused(const QString& text);

QByteArray toCsv(const Sheet& sheet);

struct CsvRows {
    Table table;
    Rows rows;
};

QStringList namesOfAll(std::span<const CsvRows> parts);

/// One part after another, under the columns of them all, matched by name.
void writeCsv(std::span<const CsvRows> parts, QIODevice& device, const Job& job);

/// The shortest digits that read back as the same number.
void appendNumber(std::string& text, double value);

} // namespace cutpoint
