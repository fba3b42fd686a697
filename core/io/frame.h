#pragma once

#include "core/io/grid.h"

#include <limits>

namespace cutpoint {

/// Where the table lies in a grid, among titles, notes and other rows that are not data.
struct Frame {
    QStringList names; ///< empty without a header
    std::size_t width = 0;
    std::size_t fewestCells = 0; ///< a shorter record has lost some
    std::size_t firstLine = 1;
    std::size_t lastLine = std::numeric_limits<std::size_t>::max();
    std::vector<std::string> header; ///< as written, to know it when joined files repeat it
    Rows totalsLines;                ///< rising
    char mark = '\0';                ///< the decimal mark that the first rows show, or 0

    bool holdsData(const Record& record) const;
};

/// `sheetWidth` is for a spreadsheet, whose rows end at their last value.
Frame findFrame(const Grid& grid, std::optional<std::size_t> sheetWidth, Reading& reading);

std::size_t filledCells(const Record& record);
/// The number of cells that most records have; of two such numbers, the greater.
std::size_t usualSize(std::span<const Record> records);

} // namespace cutpoint
