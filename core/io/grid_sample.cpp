#include "core/io/grid_sample.h"

#include "core/experiment/keys.h"
#include "core/io/cell_text.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace cutpoint {
namespace {

/// Fewer values say too little about what else their column may hold.
constexpr std::size_t minValuesToJudge = 8;

/// Whether the column repeats its values so often that a new one would be a surprise.
bool holdsFewCategories(Records rows, std::size_t column) {
    std::map<std::string_view, std::size_t> counts;
    std::size_t cells = 0;
    for (const Record& row : rows)
        if (const std::string_view value = cellValue(row.cell(column)); !value.empty()) {
            ++counts[value];
            ++cells;
        }
    const std::size_t single = std::ranges::count_if(counts, [](const auto& entry) { return entry.second == 1; });
    return cells >= minValuesToJudge && 3 * counts.size() <= cells && 20 * single <= cells;
}

} // namespace

bool isFilled(std::string_view cell) {
    return !trimmed(cell).empty();
}

bool isNumberCell(std::string_view cell) {
    return looksLikeNumber(cellValue(cell));
}

std::optional<double> numberIn(std::string_view cell) {
    const std::optional<double> withPoint = parseBareNumber(cellValue(cell));
    return withPoint ? withPoint : parseBareNumber(cellValue(cell), ',');
}

bool isWord(std::string_view cell) {
    const std::string_view value = cellValue(cell);
    return !isMissingNumber(value) && !looksLikeNumber(value);
}

std::size_t filledCells(const Record& record) {
    return std::ranges::count_if(record.cells, isFilled);
}

std::size_t extent(const Record& record) {
    return std::find_if(record.cells.rbegin(), record.cells.rend(), isFilled).base() - record.cells.begin();
}

std::size_t usualSize(Records records) {
    std::map<std::size_t, std::size_t, std::greater<>> counts;
    for (const Record& record : records)
        ++counts[record.cells.size()];
    const auto most = std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; });
    return most == counts.end() ? 0 : most->first;
}

GridSample::GridSample(const Grid& grid, const Reading& reading) : job_(reading.job), layout_(grid.layout()) {
    const std::size_t skip = std::max(0, reading.source.skip.value_or(0));
    std::size_t cells = 0;
    const auto isEnough = [&] { return records_.size() >= 400 || (records_.size() >= 12 && cells > 100'000); };
    for (std::size_t block = 0; block < grid.blockCount() && !isEnough(); ++block) {
        grid.read(block, blocks_.emplace_back());
        const std::size_t before = records_.size();
        for (const Record& record : blocks_.back().records)
            if (record.line > skip && !isEnough() && extent(record) > 0) {
                records_.push_back(record);
                cells += record.cells.size();
            }
        if (records_.size() == before)
            blocks_.pop_back();
    }
    if (records_.empty())
        reading.refuse(Text::tr("there are no rows of data."), reading.source.skip ? keys::dataSkip : QString());
    const std::size_t columns = layout_.sheetWidth.value_or(usualSize(body()));
    reading.checkShape(0, columns);
    findNumericColumns(columns);
}

void GridSample::findNumericColumns(std::size_t width) {
    numeric_.resize(width);
    for (std::size_t column = 0; column < width; ++column) {
        job_.checkpoint();
        std::ptrdiff_t lead = 0;
        for (const Record& record : body())
            lead += isNumberCell(record.cell(column)) ? 1 : isWord(record.cell(column)) ? -1 : 0;
        numeric_[column] = lead > 0;
    }
}

std::size_t GridSample::aboveNumbers(const Record& record, bool (*test)(std::string_view)) const {
    std::size_t count = 0;
    for (std::size_t column = 0; column < std::min(width(), record.cells.size()); ++column)
        count += numeric_[column] && test(record.cells[column]) ? 1 : 0;
    return count;
}

bool GridSample::recurs(const Record& record, std::size_t firstLine) const {
    const auto sharesWord = [&](const Record& other) {
        for (std::size_t column = 0; column < std::min(width(), record.cells.size()); ++column)
            if (!numeric_[column] && cellValue(other.cell(column)) == cellValue(record.cells[column]) &&
                isWord(record.cells[column]))
                return true;
        return false;
    };
    const Records above(records_.begin(), std::ranges::lower_bound(records_, firstLine, {}, &Record::line));
    const auto isAbove = [&](const Record& other) {
        return std::ranges::any_of(above,
                                   [&](const Record& top) { return std::ranges::equal(top.cells, other.cells); });
    };
    std::size_t copies = 0;
    return std::ranges::any_of(records_, [&](const Record& other) {
        return other.line != record.line && sharesWord(other) && !isAbove(other) &&
               (!std::ranges::equal(other.cells, record.cells) || ++copies > 1);
    });
}

std::size_t GridSample::aboveCategories(std::size_t index, bool (*test)(std::string_view)) const {
    // The next two records may be descriptions too.
    const Records below = records().subspan(std::min(index + 3, records_.size()));
    std::size_t count = 0;
    for (std::size_t column = 0; column < width(); ++column) {
        checkpointSeldom(job_, column);
        count += !numeric_[column] && test(records_[index].cell(column)) && holdsFewCategories(below, column) ? 1 : 0;
    }
    return count;
}

bool GridSample::isOutOfRange(std::size_t index) const {
    const Records below = records().subspan(index + 1);
    for (std::size_t column = 0; column < width(); ++column) {
        const std::optional<double> own = numeric_[column] ? numberIn(records_[index].cell(column)) : std::nullopt;
        if (!own)
            continue;
        double low = HUGE_VAL;
        double high = -HUGE_VAL;
        for (const Record& row : below)
            if (const std::optional<double> number = numberIn(row.cell(column))) {
                low = std::min(low, *number);
                high = std::max(high, *number);
            }
        if (*own >= low - (high - low) && *own <= high + (high - low))
            return false;
    }
    return below.size() >= minValuesToJudge;
}

bool GridSample::isCaption(std::size_t index) const {
    return aboveNumbers(records_[index], isWord) > 0 && aboveNumbers(records_[index], isNumberCell) == 0;
}

bool GridSample::isDescription(std::size_t index) const {
    const Record& record = records_[index];
    if (aboveNumbers(record, isNumberCell) > 0 || recurs(record, record.line))
        return false;
    if (isCaption(index))
        return true;
    // A single new word may be a rare category, unless it is a question.
    const auto asks = [](std::string_view cell) { return isWord(cell) && cellValue(cell).ends_with('?'); };
    return aboveCategories(index, isWord) > 1 || aboveCategories(index, asks) > 0;
}

/// What follows the sign would be a usual value of the first column.
bool GridSample::isCommentedOutRow(std::string_view firstCell) const {
    const std::string_view rest = cellValue(firstCell.substr(1));
    if (layout_.sheetWidth || (rest.empty() && !layout_.aligned))
        return false;
    return isNumeric(0) ||
           std::ranges::any_of(records_, [&](const Record& other) { return cellValue(other.cell(0)) == rest; });
}

/// "#ff0000", "#N/A", "# 12" and "#" may start a row of data, but then the other cells fit the table.
bool GridSample::isComment(const Record& record, std::size_t minCells) const {
    const std::string_view first = trimmed(record.cell(0));
    if (!first.starts_with('#') || isMissingNumber(first))
        return false;
    if (record.cells.size() < minCells || (width() > 1 && filledCells(record) == 1))
        return true;
    if (first != "#" && !first.starts_with("# "))
        return false;
    if (record.cells.size() == 1)
        return !recurs(record);
    if (extent(record) > std::max(width(), minCells) || isCommentedOutRow(first))
        return true;
    const std::size_t words = aboveNumbers(record, isWord);
    const std::size_t numbers = aboveNumbers(record, isNumberCell);
    // Prose has a space after its commas.
    const bool spaced = layout_.aligned || record.cell(1).starts_with(' ');
    return words + numbers == 0 ? spaced && !recurs(record) : words > numbers || (words > 0 && spaced);
}

} // namespace cutpoint
