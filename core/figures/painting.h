#pragma once

#include "core/figures/figure.h"

namespace cutpoint {

/// Turns strokes of a brush on a slice into edits of the source.
struct Painter {
    TablePtr table;
    Rows erased; ///< of the source
    Label label;
    Axis x;                  ///< its title names its column
    Axis y;                  ///< likewise; no title if there is only one feature
    RowEdit typical;         ///< the other cells of a new row
    std::vector<Cloud> seen; ///< only rows that are on the plot can be touched

    /// `automatic` says that the label takes its classes from its values, so that a new value is a new class.
    Brushes brushes(bool automatic) const;
    Action stroke(const Brush& brush) const;
};

} // namespace cutpoint
