#pragma once

#include "core/data/table.h"

namespace cutpoint {

/// The cells of some rows, which may repeat and come in any order.
Column gathered(const Column& column, RowSpan rows);

} // namespace cutpoint
