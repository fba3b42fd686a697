#pragma once

#include "core/io/frame.h"
#include "core/io/table_builder.h"

namespace cutpoint {

/// The table in a grid that people laid out, without its titles, units, notes and totals.
Table tableInGrid(const Grid& grid, std::optional<std::size_t> sheetWidth, NumberStyle style, Reading& reading);

} // namespace cutpoint
