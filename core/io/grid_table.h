#pragma once

#include "core/io/frame.h"
#include "core/io/table_builder.h"

namespace cutpoint {

struct GridTable {
    Table table;
    Buffer<Row> lines; ///< of each row, rising
};

/// The table in a grid that people laid out, without its titles, units, notes and totals.
GridTable tableInGrid(const Grid& grid, NumberStyle style, Reading& reading);

} // namespace cutpoint
