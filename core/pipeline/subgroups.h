#pragma once

#include "core/pipeline/scored_rows.h"

namespace cutpoint {

/// The scored rows that share a level of a column.
struct Subgroup {
    QString name;
    ScoredRowsPtr rows;
};

/// Throws an InputError if the rows' table has no such column, or if it has too many levels.
std::vector<Subgroup> subgroupsOf(const ScoredRows& rows, const QString& column, const Job& job = {});

/// The column to check when none was chosen: one named like sex or race, else the category with the fewest levels,
/// else the first number. Empty if the table has nothing but its label.
QString usualSubgroupColumn(const Table& table, const QString& label);

} // namespace cutpoint
