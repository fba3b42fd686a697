#pragma once

#include "core/data/missing.h"

#include <array>
#include <charconv>
#include <optional>
#include <string>
#include <string_view>

// What the text of one cell may mean. None of it depends on the locale.

namespace cutpoint {

inline bool isDigit(char letter) {
    return letter >= '0' && letter <= '9';
}

/// Without outer spaces, the non-breaking and zero-width ones too.
std::string_view trimmed(std::string_view text);
/// Whether a spreadsheet would run the text as a formula, once past any apostrophes in front.
bool looksLikeFormula(std::string_view text);
/// Trimmed, and without single quotes or a spreadsheet's ="…" around the whole value, or the apostrophe that keeps
/// it from being run as a formula.
std::string_view cellValue(std::string_view cell);

/// Takes the text up to the next space or tab off the front, and the spaces after it.
std::string_view takeWord(std::string_view& text);

/// A finite number as programs write it: sign, digits, decimal mark and exponent.
std::optional<double> parseBareNumber(std::string_view text, char mark = '.');

/// The shortest text that reads back as the same float or double.
template <class Number>
std::string shortestText(Number number) {
    std::array<char, 32> text{};
    return {text.data(), std::to_chars(text.data(), text.data() + text.size(), number).ptr};
}

/// All digits, as an index is.
std::optional<std::size_t> parseIndex(std::string_view text);

/// Whether the value is all digits, and a double would lose some: leading zeros, or more than fifteen.
bool isDigitCode(std::string_view value);

struct WrittenNumber {
    double value = 0;
    std::string_view unit; ///< a currency, or "%", which has divided the value by 100
};
/// A number as people write it: also with thousands marks, a currency or percent sign, or brackets for minus.
std::optional<WrittenNumber> parseWrittenNumber(std::string_view value, char mark);
/// With either decimal mark.
bool looksLikeNumber(std::string_view value);

/// What some values say about the decimal mark.
struct MarkEvidence {
    std::size_t point = 0;
    std::size_t comma = 0;

    /// Returns whether the value is ambiguous: a different number with each mark, as 1,234 is.
    bool add(std::string_view value);
    /// The mark with more evidence, or 0.
    char likelier() const { return point == comma ? '\0' : point > comma ? '.' : ','; }
    /// The mark, if nothing speaks against it, or 0.
    char undisputed() const { return point > 0 && comma > 0 ? '\0' : likelier(); }
};

} // namespace cutpoint
