#pragma once

#include "core/figures/figure.h"

namespace cutpoint {

/// A table of ratios that also draws them, on a logarithmic axis. The first column names the rows, and a name that
/// begins with a space belongs under the row before it.
struct ForestPlot {
    Sheet sheet;
    /// The columns that are drawn, the main one last. They stand to the right of the plot, with those after them. A
    /// cell with a number and no interval is a reference.
    std::vector<int> drawn;
};

} // namespace cutpoint
