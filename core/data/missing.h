#pragma once

#include <initializer_list>
#include <string_view>

// The spellings of a missing cell.

namespace cutpoint {

/// Compares without regard to the case of ASCII letters.
bool isOneOf(std::string_view text, std::initializer_list<std::string_view> words);

/// Missing in any column.
inline bool isBlank(std::string_view value) {
    return value.empty() || value == "?";
}
/// Missing in a column of numbers: blank, NA, null, #DIV/0! and the like.
bool isMissingNumber(std::string_view value);

} // namespace cutpoint
