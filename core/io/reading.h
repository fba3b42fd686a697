#pragma once

#include "core/base/text.h"
#include "core/io/read_table.h"

#include <string_view>

namespace cutpoint {

/// One reading of one file: what was asked for, what has been found, and how to speak of it.
struct Reading {
    const DataSource& source;
    const Job& job;
    Findings& found;
    QString name;
    Warnings warnings;
    QStringList trainedColumns; ///< if this is a test file or new rows
    QString folder;             ///< "book.xlsx/" within a zip of several files, where it is part of a sheet's name
    QString sheet = source.sheet.trimmed(); ///< what is left of the user's choice once it has named a file in a zip

    /// Throws an InputError. `key` is the setting that may mend it.
    [[noreturn]] void refuse(const QString& cause, const QString& key = {}) const;
    [[noreturn]] void refuseLine(std::size_t line, const QString& cause, const QString& key = {}) const;
    [[noreturn]] void refuseDamaged(const QString& detail) const;
    [[noreturn]] void refuseChanged() const;
    void note(WarningCode code, const QString& message, const QString& key = {});

    /// Reports the progress through a text that is read line by line.
    void reportLeft(std::string_view rest, std::size_t whole) const {
        job.report(1 - static_cast<double>(rest.size()) / static_cast<double>(whole));
    }

    // Each refuses what is past the limits.
    void checkBytes(std::size_t bytes) const;
    void checkUnpacked(std::size_t bytes, std::size_t packedBytes) const;
    void checkCell(std::string_view cell, std::size_t line) const;
    void checkShape(std::size_t rows, std::size_t columns) const;
};

inline QString toText(std::string_view utf8) {
    return QString::fromUtf8(utf8.data(), static_cast<qsizetype>(utf8.size()));
}

} // namespace cutpoint
