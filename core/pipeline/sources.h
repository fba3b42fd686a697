#pragma once

#include "core/base/job.h"
#include "core/data/table.h"
#include "core/experiment/experiment.h"

namespace cutpoint {

/// The source before any painting.
DataSource withoutEdits(DataSource source);

/// A file, a bundled example or a generated one, before any change or painting.
Table loadTable(const DataSource& source, const Job& job);

using ColumnReadings = std::map<QString, ColumnReading>;

/// What it takes to make some columns of a training table from another file.
struct ColumnRecipe {
    ColumnReadings readings; ///< each with its type settled
    std::vector<ComputedColumn> computed;
};

/// For these columns, and those that their formulas need.
ColumnRecipe columnRecipeOf(const Table& table, const DataSource& source, const QStringList& columns);

/// New rows, with their columns read, renamed and computed by the recipe. Every row stays, and stays single, unless
/// `source` itself has a filter or counts.
Table loadTableLike(DataSource source, const ColumnRecipe& like, const Job& job);

/// The recipe's test file, read and changed like its training table. Remedies name the keys under `validation.data`.
Table loadTestTable(const Recipe& recipe, const Table& training, const Job& job);

} // namespace cutpoint
