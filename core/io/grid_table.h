#pragma once

#include "core/io/frame.h"
#include "core/io/table_builder.h"

namespace cutpoint {

/// Hands the rows within the frame to the builder, and returns the line of each.
Buffer<Row> feedGrid(const Grid& grid, const Frame& frame, TableBuilder& builder, const Reading& reading);

/// The table in a grid that people laid out, without its titles, units, notes and totals.
Table tableInGrid(const Grid& grid, std::optional<std::size_t> sheetWidth, NumberStyle style, Reading& reading);

} // namespace cutpoint
