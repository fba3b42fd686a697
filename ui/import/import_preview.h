#pragma once

#include "core/io/read_table.h"

namespace cutpoint {

/// What the import dialog shows of one reading. It is small, however large the table is.
struct ImportPreview {
    Findings findings;
    std::optional<InputError> error;
    QString summary;
    QStringList notes;
    QStringList headings; ///< name and type of the first columns
    QList<bool> numeric;
    QList<QStringList> rows;
};

/// Reads the whole file, so that the types and errors are those that opening it will give.
ImportPreview previewImport(const DataSource& source, const Job& job);

} // namespace cutpoint
