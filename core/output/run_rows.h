#pragma once

#include "core/pipeline/run.h"

namespace cutpoint {

/// The rows of one table that a run used. Each buffer has a cell for every row of that table.
struct RunRows {
    TablePtr table;
    Rows rows; ///< rising
    Buffer<std::int32_t> labels;
    /// The fold from 0, or -1 in none. Without folds, 0 for training and 1 for held-out rows.
    Buffer<std::int32_t> parts;
    ScoreMatrix scores; ///< raw; out of fold where there are folds
};

/// One for the data, and a second for a test file.
std::vector<RunRows> rowsOfRun(const Run& run);

/// The "fold" of each row, from 1, or its "split": "train" or "test".
Column partColumn(const Run& run, const RunRows& rows);
QString partName(const Run& run);

/// A name for a column that is added beside those of the tables: `wanted`, unless that is taken.
QString freeName(const QString& wanted, const std::vector<TablePtr>& tables);
std::vector<TablePtr> tablesOf(const Run& run);

} // namespace cutpoint
