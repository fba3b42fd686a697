#pragma once

#include "core/base/job.h"
#include "core/data/table.h"
#include "core/experiment/experiment.h"

namespace cutpoint {

/// A file, a bundled example or a generated one, before any painting.
Table loadTable(const DataSource& source, const Job& job);

using ColumnReadings = std::map<QString, ColumnReading>;

/// How a training table's columns were read: the type of each, and the source's further missing values.
ColumnReadings readingsOf(const Table& table, const DataSource& source);

/// A test file or new rows. Those of its columns that `readings` names are read in that way.
Table loadTableLike(const DataSource& source, const ColumnReadings& readings, const Job& job);

/// The recipe's test file, read like its training table. Remedies name the keys under `validation.data`.
Table loadTestTable(const Recipe& recipe, const Table& training, const Job& job);

} // namespace cutpoint
