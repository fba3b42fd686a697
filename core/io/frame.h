#pragma once

#include "core/io/cell_text.h"
#include "core/io/grid_sample.h"

#include <limits>

namespace cutpoint {

/// Where the table lies in a grid, among titles, notes and other rows that are not data.
struct Frame {
    const GridSample& sample;
    QStringList names; ///< empty without a header
    std::size_t width = 0;
    std::size_t minCells = 0; ///< a shorter record has lost some
    std::size_t firstLine = 1;
    std::size_t lastLine = std::numeric_limits<std::size_t>::max();
    /// The header and its descriptions as written, to know them when joined files repeat them.
    std::vector<std::vector<std::string>> headings;
    Rows totalsLines;   ///< rising
    MarkEvidence marks; ///< of the first rows

    bool holdsData(const Record& record) const;
};

Frame findFrame(const Grid& grid, const GridSample& sample, Reading& reading);

} // namespace cutpoint
