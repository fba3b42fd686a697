#pragma once

#include "core/data/levels.h"
#include "core/experiment/experiment.h"

// Edits of the table that carry along every setting that names the column or the value. Each takes the experiment's
// table, with its changes made.

namespace cutpoint {

/// An empty name gives back that of the file. Throws an InputError if the name is taken.
Experiment withColumnRenamed(Experiment experiment, const Table& table, const Column& column, const QString& name);

/// `names` has an entry for each of the column's values as they were read, renamed or not.
Experiment withLevelsRenamed(Experiment experiment, const Table& table, const Column& column, const LevelNames& names);

/// Throws an InputError if another formula needs the column.
Experiment withoutComputedColumn(Experiment experiment, const Table& table, const QString& name);

} // namespace cutpoint
