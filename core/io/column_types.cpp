#include "core/io/column_types.h"

#include "core/io/cell_text.h"
#include "core/io/dates.h"
#include "core/io/missing_codes.h"

#include <algorithm>
#include <bitset>
#include <cmath>
#include <limits>
#include <map>
#include <numeric>

namespace cutpoint {
namespace {

/// With fewer rows, every column would look like an identifier.
constexpr std::size_t minNamedRows = 3;

enum class Meaning : std::uint8_t { Missing, MissingNumber, Number, Word };

struct Tally {
    std::size_t values = 0;
    std::size_t cells = 0;
};

/// The number of options in "1,3,4", or 0 if the value is no such list.
std::size_t optionCount(std::string_view value) {
    std::bitset<31> ticked;
    for (std::size_t start = 0; start <= value.size();) {
        const std::size_t end = std::min(value.find(',', start), value.size());
        const std::string_view part = trimmed(value.substr(start, end - start));
        const std::optional<std::size_t> option = parseIndex(part);
        if (!option || *option >= ticked.size() || ticked[*option] || (start > 0 && part.starts_with('0')))
            return 0;
        ticked.set(*option);
        start = end + 1;
    }
    return ticked.count();
}

/// The distinct values of one column, each with what it means.
class Vocabulary {
public:
    Vocabulary(const Words& words, const WordRules& rules, const Job& job)
        : words_(words), rules_(rules), job_(job), meanings_(words.size()), numbers_(words.size()) {
        for (const QString& word : rules.missing) {
            const std::string& text = missingWords_.emplace_back(word.trimmed().toStdString());
            if (const auto number = parse(text); number || parseBareNumber(text))
                missingNumbers_.push_back(parseBareNumber(text).value_or(number.value_or(WrittenNumber()).value));
        }
        std::vector<std::string_view> units(words.size());
        for (std::size_t code = 0; code < words.size(); ++code) {
            checkpointSeldom(job, code);
            meanings_[code] = classify(words.text(code), numbers_[code], units[code]);
        }
        rejectOddUnits(units);
    }

    /// A few words do not turn numbers into categories, nor do a few kinds of word among measurements.
    bool holdsNumbers() const {
        const Tally numbers = tally(Meaning::Number);
        const Tally others = tally(Meaning::Word);
        const bool measured = numbers.values > 10 || 2 * numbers.values > numbers.cells;
        return 20 * others.cells <= numbers.cells || (others.cells == 1 && numbers.cells > 1) ||
               (measured && numbers.values >= 4 * others.values);
    }

    Column asNumbers() const {
        const auto& codes = words_.codes();
        Buffer<double> values(codes.size());
        std::vector<StrayWord> strays;
        for (Row row = 0; row < codes.size(); ++row) {
            checkpointSeldom(job_, row);
            const Meaning meaning = meanings_[codes[row]];
            values[row] = meaning == Meaning::Number ? numbers_[codes[row]] : std::numeric_limits<double>::quiet_NaN();
            if (meaning == Meaning::Word)
                strays.push_back({row, 0, toText(words_.text(codes[row]))});
        }
        Column column = Column::ofNumbers({}, std::move(values));
        column.strays = std::move(strays);
        if (hasDigitCodes()) {
            column.written = std::make_shared<CodedCells>(coded());
            column.identifier = isDistinctInEveryRow(*column.written) && allDigits();
        }
        return column;
    }

    Column asText() {
        QStringList missingCodes = rules_.guessesMissing ? blankMissingWords() : QStringList();
        CodedCells cells = coded();
        const auto levels = static_cast<std::size_t>(cells.levels.size());
        const std::size_t filled = cells.codes.size() - tally(Meaning::Missing).cells;
        const bool freeText = levels > 20 && 2 * levels > filled;
        const ColumnType type = rules_.type              ? *rules_.type
                                : areDates(cells.levels) ? ColumnType::Date
                                : freeText               ? ColumnType::Text
                                                         : ColumnType::Category;
        const bool identifier = type != ColumnType::Date && isDistinctInEveryRow(cells);
        return {.type = type,
                .cells = std::make_shared<Cells>(std::move(cells)),
                .identifier = identifier,
                .labelledCodes = !rules_.codes.empty(),
                .missingCodes = std::move(missingCodes)};
    }

private:
    /// Returns the spellings that it found.
    QStringList blankMissingWords() {
        std::vector<std::size_t> found;
        bool amongShortCodes = true;
        for (std::size_t code = 0; code < meanings_.size(); ++code) {
            if (meanings_[code] == Meaning::MissingNumber && isMissingWord(words_.text(code)))
                found.push_back(code);
            else if (meanings_[code] != Meaning::Missing)
                amongShortCodes = amongShortCodes && isShortCode(words_.text(code));
        }
        QStringList spellings;
        for (const std::size_t code : found) {
            if (amongShortCodes && words_.text(code) == "NA")
                continue;
            meanings_[code] = Meaning::Missing;
            spellings << toText(words_.text(code));
        }
        return spellings;
    }

    std::optional<WrittenNumber> parse(std::string_view value) const {
        if (const auto stored = rules_.storedNumbers ? parseBareNumber(value) : std::nullopt)
            return WrittenNumber{*stored};
        return parseWrittenNumber(value, rules_.mark);
    }

    Meaning classify(std::string_view value, double& number, std::string_view& unit) const {
        const auto spells = [&](const std::string& word) { return isOneOf(value, {word}); };
        if (isBlank(value) || std::ranges::any_of(missingWords_, spells))
            return Meaning::Missing;
        const auto parsed = parse(value);
        if (!parsed)
            return isMissingNumber(value) ? Meaning::MissingNumber : Meaning::Word;
        number = parsed->value;
        unit = parsed->unit;
        return std::ranges::count(missingNumbers_, number) > 0 ? Meaning::Missing : Meaning::Number;
    }

    /// Dollars among euros, or 12 among percentages, are not on the column's scale.
    void rejectOddUnits(const std::vector<std::string_view>& units) {
        if (std::ranges::all_of(units, &std::string_view::empty))
            return;
        std::map<std::string_view, std::size_t> cells;
        for (std::size_t code = 0; code < units.size(); ++code)
            if (meanings_[code] == Meaning::Number)
                cells[units[code]] += words_.count(code);
        if (!cells.contains("%"))
            cells.erase("");
        if (cells.size() < 2)
            return;
        const std::string_view usual =
            std::ranges::max_element(cells, {}, [](const auto& entry) { return entry.second; })->first;
        for (std::size_t code = 0; code < units.size(); ++code)
            if (meanings_[code] == Meaning::Number && numbers_[code] != 0 && units[code] != usual &&
                cells.contains(units[code]))
                meanings_[code] = Meaning::Word;
    }

    Tally tally(Meaning meaning) const {
        Tally sum;
        for (std::size_t code = 0; code < meanings_.size(); ++code)
            if (meanings_[code] == meaning)
                sum = {sum.values + 1, sum.cells + words_.count(code)};
        return sum;
    }

    template <class Test>
    bool anyNumber(Test test) const {
        for (std::size_t code = 0; code < meanings_.size(); ++code)
            if (meanings_[code] == Meaning::Number && test(words_.text(code)))
                return true;
        return false;
    }
    bool hasDigitCodes() const { return anyNumber(isDigitCode); }
    bool allDigits() const {
        return !anyNumber([](std::string_view text) { return !std::ranges::all_of(text, isDigit); });
    }

    static bool isDistinctInEveryRow(const CodedCells& cells) {
        return cells.codes.size() >= minNamedRows && std::cmp_equal(cells.levels.size(), cells.codes.size());
    }

    /// Numbers and their labels sort by value, and any other text by code point.
    std::vector<std::int32_t> sortedCodes() const {
        std::vector<std::int32_t> order;
        for (std::size_t code = 0; code < meanings_.size(); ++code)
            if (meanings_[code] != Meaning::Missing)
                order.push_back(static_cast<std::int32_t>(code));
        const bool numeric = tally(Meaning::Number).values == order.size();
        std::size_t steps = 0;
        std::ranges::sort(order, [&](std::int32_t a, std::int32_t b) {
            checkpointSeldom(job_, ++steps);
            if (!rules_.codes.empty())
                return rules_.codes[a] < rules_.codes[b];
            return numeric && numbers_[a] != numbers_[b] ? numbers_[a] < numbers_[b] : words_.text(a) < words_.text(b);
        });
        return order;
    }

    CodedCells coded() const {
        CodedCells cells{Buffer<std::int32_t>(words_.codes().size())};
        std::vector<std::int32_t> levelOf(words_.size(), -1);
        for (const std::int32_t code : sortedCodes()) {
            checkpointSeldom(job_, cells.levels.size());
            levelOf[code] = static_cast<std::int32_t>(cells.levels.size());
            cells.levels << toText(words_.text(code));
        }
        std::ranges::transform(words_.codes(), cells.codes.begin(), [&](std::int32_t code) { return levelOf[code]; });
        return cells;
    }

    const Words& words_;
    const WordRules& rules_;
    const Job& job_;
    std::vector<std::string> missingWords_;
    std::vector<double> missingNumbers_;
    std::vector<Meaning> meanings_;
    std::vector<double> numbers_;
};

} // namespace

Column columnOfWords(const Words& words, const WordRules& rules, const Job& job) {
    Vocabulary vocabulary(words, rules, job);
    const bool numbers = rules.type ? rules.type == ColumnType::Number : vocabulary.holdsNumbers();
    return numbers ? vocabulary.asNumbers() : vocabulary.asText();
}

bool holdsOptionLists(const Words& words, bool showsPoints) {
    std::size_t longest = 0;
    for (std::size_t code = 0; code < words.size(); ++code) {
        const std::string_view value = words.text(code);
        const std::size_t options = optionCount(value);
        // A code such as 99 for "no answer" stands alone.
        if (options == 0 && !isMissingNumber(value) && !parseIndex(value))
            return false;
        longest = std::max(longest, options);
    }
    return longest >= (showsPoints ? 2U : 3U);
}

bool numbersNameRows(std::span<const double> values, const Job& job) {
    if (values.size() < minNamedRows || values[0] != std::floor(values[0]))
        return false;
    if (std::ranges::adjacent_find(values, [](double a, double b) { return b - a != 1; }) == values.end())
        return true;
    // Past 1e21 every double is whole, and no identifier is written as one.
    const auto isLong = [](double value) { return value >= 1e12 && value < 1e21 && value == std::floor(value); };
    if (!std::ranges::all_of(values, isLong))
        return false;
    std::vector<double> sorted(values.begin(), values.end());
    std::size_t steps = 0;
    std::ranges::sort(sorted, [&](double a, double b) {
        checkpointSeldom(job, ++steps);
        return a < b;
    });
    return std::ranges::adjacent_find(sorted) == sorted.end();
}

} // namespace cutpoint
