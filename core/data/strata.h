#pragma once

#include "core/data/table.h"

namespace cutpoint {

/// The rows that share a level of a column, or a band of its numbers.
struct Stratum {
    QString name;
    Rows positions; ///< among the rows that were divided, rising
};
using Strata = std::vector<Stratum>;

/// Divides rows by level; numbers by value if there are up to ten, and else at their quartiles. Empty strata are left
/// out, and missing cells come last.
Strata strataOf(const Column& column, RowSpan rows);

} // namespace cutpoint
