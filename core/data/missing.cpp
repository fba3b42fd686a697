#include "core/data/missing.h"

#include <algorithm>

namespace cutpoint {

bool isOneOf(std::string_view text, std::initializer_list<std::string_view> words) {
    const auto lower = [](char letter) { return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter; };
    return std::ranges::any_of(words,
                               [&](std::string_view word) { return std::ranges::equal(text, word, {}, lower, lower); });
}

bool isMissingNumber(std::string_view value) {
    if (value.starts_with('#'))
        return value.ends_with('!') || value.ends_with('?') || isOneOf(value, {"#N/A", "#NA", "#NV"});
    if (value.starts_with("Err:5") && value.size() == 7) // LibreOffice
        return true;
    return isBlank(value) || isOneOf(value, {"NA", "N/A", "NaN", "-NaN", "null", "n.a.", "<NA>", "\\N", "."});
}

} // namespace cutpoint
