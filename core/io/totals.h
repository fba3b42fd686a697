#pragma once

#include "core/base/job.h"
#include "core/data/table.h"

namespace cutpoint {

/// The rows that sum up other rows, rising. A word such as "Total" is not enough, since it may be a category: the row
/// must also add up, or stand alone at the end. A last row that adds up needs no word.
Rows findTotals(const Table& table, const Job& job);

} // namespace cutpoint
