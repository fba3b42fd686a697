#pragma once

#include "core/io/grid.h"

namespace cutpoint {

/// How delimited text is written. A quote counts only at the start of a field, and is doubled inside one.
struct Dialect {
    char separator = ','; ///< a space means any run of spaces and tabs
    char quote = '"';

    bool aligned() const { return separator == ' '; }
};

/// Takes the first line off `text`, and returns it without its line end.
std::string_view takeLine(std::string_view& text);

/// The position after the first line end at or after `from`, or the end of the text.
std::size_t afterLineEnd(std::string_view text, std::size_t from);

struct RecordEnd {
    std::size_t byte = 0;     ///< after the line end
    bool quoteIsOpen = false; ///< the last line opens a quote that the rest of the text does not close
};

/// Where the record that holds `position` ends. `text` starts at the start of a record.
RecordEnd recordEnd(std::string_view text, std::size_t position, Dialect dialect);

/// Splits whole records into cells. Returns the line of a quote that is not properly closed, if it stopped at one.
std::optional<std::size_t> splitRecords(std::string_view text, Dialect dialect, std::size_t firstLine,
                                        RecordBlock& into);

} // namespace cutpoint
