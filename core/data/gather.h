#pragma once

#include "core/base/job.h"
#include "core/data/table.h"

namespace cutpoint {

/// The table with these rows, followed by `blanks` empty ones. The rows must not fall, but may repeat.
Table gatherRows(const Table& table, RowSpan rows, std::size_t blanks = 0, const Job& job = {});

} // namespace cutpoint
