#include "core/io/cell_text.h"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <string>

namespace cutpoint {
namespace {

using Signs = std::initializer_list<std::string_view>;

const Signs wideSpaces = {"\u00a0", "\u202f", "\u2009", "\u3000", "\u200b", "\ufeff"};
const Signs minusSigns = {"-", "−", "–"};
const Signs unitSigns = {"%",  "$",  "€",   "£",  "¥",   "￥",  "₹",   "₩",   "₽",  "₺",  "₪",
                         "円", "元", "US$", "R$", "USD", "EUR", "GBP", "CHF", "kr", "zł", "Kč"};

std::string_view takePrefix(std::string_view& text, Signs signs) {
    for (const std::string_view sign : signs)
        if (text.starts_with(sign)) {
            text.remove_prefix(sign.size());
            return sign;
        }
    return {};
}

std::string_view takeSuffix(std::string_view& text, Signs signs) {
    // The longest, so that US$ is not taken for $.
    std::string_view taken;
    for (const std::string_view sign : signs)
        if (sign.size() > taken.size() && text.ends_with(sign))
            taken = sign;
    text.remove_suffix(taken.size());
    return taken;
}

bool takeAround(std::string_view& text, std::string_view before, std::string_view after) {
    if (text.size() < before.size() + after.size() || !text.starts_with(before) || !text.ends_with(after))
        return false;
    text = trimmed(text.substr(before.size(), text.size() - before.size() - after.size()));
    return true;
}

std::string_view takeDigits(std::string_view& text) {
    const std::string_view digits = text.substr(0, std::ranges::find_if_not(text, isDigit) - text.begin());
    text.remove_prefix(digits.size());
    return digits;
}

/// Empty unless the marks stand where they should: 1,234,567, or 12,34,567 as in India.
std::string withoutThousandsMarks(std::string_view text, char mark) {
    std::string bare(takeDigits(text));
    const std::string_view groupMark =
        takePrefix(text, {mark == '.' ? "," : ".", " ", "'", "’", "\u00a0", "\u202f", "\u2009"});
    if (groupMark.empty())
        return bare.append(text);
    if (bare.empty() || bare.size() > 3 || bare[0] == '0')
        return {};
    while (true) {
        const std::string_view group = takeDigits(text);
        const bool isLast = takePrefix(text, {groupMark}).empty();
        if (group.size() != 3 && (isLast || group.size() != 2 || groupMark != ","))
            return {};
        bare += group;
        if (isLast)
            return text.empty() || text[0] == mark ? bare.append(text) : std::string();
    }
}

/// East Asian keyboards type digits and signs as U+FF01 to U+FF3F, which mirror ASCII.
std::string narrowed(std::string_view text) {
    std::string narrow;
    while (!text.empty()) {
        const bool isWide = text.size() >= 3 && !takePrefix(text, {"\xef\xbc"}).empty();
        narrow += isWide ? static_cast<char>((text[0] & 0x3f) + ' ') : text[0];
        text.remove_prefix(1);
    }
    return narrow;
}

} // namespace

std::string_view trimmed(std::string_view text) {
    const auto isSpace = [](char letter) { return letter == ' ' || (letter >= '\t' && letter <= '\r'); };
    const auto isWide = [](char letter) { return (letter & 0x80) != 0; };
    while (!text.empty()) {
        if (isSpace(text.front()))
            text.remove_prefix(1);
        else if (isSpace(text.back()))
            text.remove_suffix(1);
        else if ((!isWide(text.front()) || takePrefix(text, wideSpaces).empty()) &&
                 (!isWide(text.back()) || takeSuffix(text, wideSpaces).empty()))
            break;
    }
    return text;
}

bool looksLikeFormula(std::string_view text) {
    text = trimmed(text);
    while (text.starts_with('\''))
        text = trimmed(text.substr(1));
    return text.size() > 1 && std::string_view("=+-@").find(text[0]) != std::string_view::npos &&
           !parseBareNumber(text);
}

std::string_view cellValue(std::string_view cell) {
    cell = trimmed(cell);
    if (!cell.starts_with('\''))
        takeAround(cell, "=\"", "\"");
    else if (!takeAround(cell, "'", "'") && looksLikeFormula(cell))
        cell = trimmed(cell.substr(1));
    return cell;
}

std::string_view takeWord(std::string_view& text) {
    const auto end = std::ranges::find_if(text, [](char letter) { return letter == ' ' || letter == '\t'; });
    const std::string_view word(text.begin(), end);
    text = trimmed(text.substr(word.size()));
    return word;
}

std::optional<double> parseBareNumber(std::string_view text, char mark) {
    if (text.starts_with('+') && !text.starts_with("+-"))
        text.remove_prefix(1);
    double value = 0;
    const char* const begin = text.data();
    const char* const end = begin + text.size();
    const auto result = fast_float::from_chars_advanced(
        begin, end, value, fast_float::parse_options(fast_float::chars_format::general, mark));
    if (result.ec != std::errc() || result.ptr != end || !std::isfinite(value))
        return {};
    return value;
}

std::optional<std::size_t> parseIndex(std::string_view text) {
    std::size_t index = 0;
    const char* const begin = text.data();
    const char* const end = begin + text.size();
    const auto result = std::from_chars(begin, end, index);
    return result.ec == std::errc() && result.ptr == end ? std::optional(index) : std::nullopt;
}

bool isDigitCode(std::string_view value) {
    return value.size() > 1 && (value[0] == '0' || value.size() > 15) && std::ranges::all_of(value, isDigit);
}

std::optional<WrittenNumber> parseWrittenNumber(std::string_view value, char mark) {
    if (const auto bare = parseBareNumber(value, mark))
        return WrittenNumber{*bare};
    if (value.size() > 64)
        return {};
    if (value.find("\xef\xbc") < value.size() - std::min<std::size_t>(2, value.size()))
        return parseWrittenNumber(narrowed(value), mark);
    if (std::ranges::none_of(value, isDigit))
        return {};

    // The sign may stand outside the unit or inside it: -$5, $-5, ($5), $(5), 5- €.
    bool negative = false;
    const auto takeSign = [&] {
        negative = negative || takeAround(value, "(", ")") || !takePrefix(value, minusSigns).empty() ||
                   !takeSuffix(value, {"-"}).empty();
        value = trimmed(value);
    };
    takePrefix(value, {"'"});
    takePrefix(value, {"+"});
    takeSign();
    std::string_view unit = takePrefix(value, unitSigns);
    if (unit.empty())
        unit = takeSuffix(value, unitSigns);
    value = trimmed(value);
    takeSign();

    if (value.empty() || (!isDigit(value[0]) && value[0] != mark))
        return {};
    const auto size = parseBareNumber(withoutThousandsMarks(value, mark) + (unit == "%" ? "e-2" : ""), mark);
    if (!size)
        return {};
    return WrittenNumber{negative ? -*size : *size, unit};
}

bool looksLikeNumber(std::string_view value) {
    return parseWrittenNumber(value, '.') || parseWrittenNumber(value, ',');
}

bool MarkEvidence::add(std::string_view value) {
    if (value.find_first_of(".,") == std::string_view::npos)
        return false;
    const bool withPoint = parseWrittenNumber(value, '.').has_value();
    const bool withComma = parseWrittenNumber(value, ',').has_value();
    if (withPoint != withComma)
        ++(withPoint ? point : comma);
    return withPoint && withComma;
}

} // namespace cutpoint
