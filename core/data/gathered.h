#pragma once

#include "core/base/job.h"
#include "core/data/table.h"

namespace cutpoint {

/// The cells of some rows, which may repeat and come in any order.
Column gathered(const Column& column, RowSpan rows);

/// The table with these rows, followed by `blanks` empty ones. The rows may repeat but not fall, so that sparse columns
/// can stay sparse.
Table gatherRows(const Table& table, RowSpan rows, std::size_t blanks = 0, const Job& job = {});

} // namespace cutpoint
