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

/// Whether a value lies more than three times the range of the others away from them.
inline bool isFarFrom(double value, double low, double high) {
    return low < high && (value > high + 3 * (high - low) || value < low - 3 * (high - low));
}

} // namespace cutpoint
