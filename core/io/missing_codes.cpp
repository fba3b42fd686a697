#include "core/io/missing_codes.h"

#include "core/base/text.h"
#include "core/data/missing.h"
#include "core/data/number_summary.h"
#include "core/numeric/column_kernels.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <set>

namespace cutpoint {
namespace {

/// 99, 999 and so on, with either sign and with or without .9 or .99; and -9.
bool isNines(double value) {
    const double size = std::abs(value);
    for (long long power = 100; power <= 10'000'000'000; power *= 10)
        for (const double shortfall : {1.0, 0.1, 0.01})
            if (std::abs(size - (static_cast<double>(power) - shortfall)) < 1e-4)
                return true;
    return value == -9;
}

/// Surveys put "refused" and "does not know" beside 99: 98, 97, 88 and 77.
bool isBesideNines(double value) {
    const double size = std::abs(value);
    return isNines(size + 1) || isNines(size + 2) || isNines(size / 8 * 9) || isNines(size / 7 * 9) || value == -8 ||
           value == -7;
}

/// Prices such as 19.99 and 299, among which 99.99 and 999 are prices too.
bool mostlyEndInNine(std::span<const double> values, const std::set<double>& codes) {
    std::size_t others = 0;
    std::size_t nines = 0;
    for (const double value : values) {
        if (std::isnan(value) || value == 0 || codes.contains(value))
            continue;
        const double cents = std::round(std::abs(value) * 100);
        ++others;
        nines += std::fmod(cents, 10) == 9 || std::fmod(cents, 100) == 90 || std::fmod(cents, 1000) == 900 ? 1 : 0;
    }
    return 2 * nines > others;
}

} // namespace

bool isMissingWord(std::string_view value) {
    constexpr std::array<std::string_view, 5> spellings{"NA", "NaN", "nan", "NULL", "null"};
    return std::ranges::count(spellings, value) > 0 || isOneOf(value, {"N/A", "#N/A", "n.a.", "<NA>", "\\N"});
}

bool isShortCode(std::string_view value) {
    return value.size() >= 2 && value.size() <= 5 &&
           std::ranges::all_of(value, [](char letter) { return letter >= 'A' && letter <= 'Z'; }) &&
           !isOneOf(value, {"yes", "true", "false", "male", "high", "low", "med", "mid",  "mild",  "good",
                            "bad", "poor", "none",  "pos",  "neg",  "old", "new", "left", "right", "off"});
}

void blankMissingCodes(Column& column) {
    const auto* dense = std::get_if<DenseCells>(column.cells.get());
    if (!dense)
        return;
    const Buffer<double>& values = dense->values;
    if (const ValueRange all = rangeOf(values); !isNines(all.low) && !isNines(all.high))
        return;

    std::set<double> codes;
    ValueRange others;
    for (const double value : values) {
        if (std::isnan(value) || (value >= others.low && value <= others.high))
            continue;
        if (codes.contains(value) || isNines(value) || isBesideNines(value))
            codes.insert(value);
        else
            others = {std::min(others.low, value), std::max(others.high, value)};
    }
    std::erase_if(codes, [&](double code) { return !isFarFrom(code, others.low, others.high); });
    if (std::ranges::none_of(codes, isNines) || mostlyEndInNine(values, codes))
        return;
    DenseCells blanked = *dense;
    std::ranges::replace_if(
        blanked.values, [&](double value) { return !std::isnan(value) && codes.contains(value); },
        std::numeric_limits<double>::quiet_NaN());
    column.cells = std::make_shared<Cells>(std::move(blanked));
    for (const double code : codes)
        column.missingCodes << formatExact(code);
}

} // namespace cutpoint
