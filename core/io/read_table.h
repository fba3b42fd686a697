#pragma once

#include "core/base/job.h"
#include "core/data/table.h"
#include "core/experiment/data_source.h"

namespace cutpoint {

/// What reading settled on, by guess or by override. What does not apply to the format, or was not reached before an
/// error, stays empty.
struct Findings {
    QString format; ///< "Excel workbook"
    QString encoding;
    QString separator;
    QString decimal;
    std::optional<bool> header;
    std::optional<int> skip;
    QString sheet;
    QStringList sheets;
    QString firstLines;   ///< of a text file, as they are written
    QByteArray undecoded; ///< some lines of the bytes that the encoding could not read, to try others on
};

/// Reads `source.embedded`, or else `source.file` (a Qt resource path too), in whatever format it has.
/// Throws an InputError that names the file and the cause. Where an override may help, the error or warning has a
/// remedy with that `data.*` key and no value.
Table readTable(const DataSource& source, const Job& job);
Table readTable(const DataSource& source, const Job& job, Findings& findings);
/// A test file or new rows for a model that was trained on these columns.
Table readTableLike(const DataSource& source, const QStringList& trainedColumns, const Job& job);

/// The label file that goes with IDX images: the one given, or the one found by name. Empty if there is none.
QString labelFileOf(const DataSource& source);

/// For a file dialog.
QString dataFileFilter();

} // namespace cutpoint
