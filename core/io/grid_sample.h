#pragma once

#include "core/io/grid.h"

namespace cutpoint {

using Records = std::span<const Record>;

constexpr std::size_t maxTitleRecords = 60;

bool isFilled(std::string_view cell);
bool isNumberCell(std::string_view cell);
/// A bare number, with either decimal mark.
std::optional<double> numberIn(std::string_view cell);
/// Neither a number nor missing.
bool isWord(std::string_view cell);

std::size_t filledCells(const Record& record);
/// The number of cells up to the last filled one.
std::size_t extent(const Record& record);
/// The number of cells that most records have; of two such numbers, the greater.
std::size_t usualSize(Records records);

/// The first records of a grid, less the empty ones, and what their columns hold.
class GridSample {
public:
    GridSample(const Grid& grid, const Reading& reading);

    /// Never empty.
    Records records() const { return records_; }
    /// The later records, which are data whatever stands above them.
    Records body() const { return records().subspan(std::min(records_.size() / 2, maxTitleRecords)); }
    std::size_t width() const { return numeric_.size(); }
    bool isNumeric(std::size_t column) const { return column < width() && numeric_[column]; }

    /// Counts the cells of a record that lie above numbers.
    std::size_t aboveNumbers(const Record& record, bool (*test)(std::string_view)) const;
    /// Whether a word of the record comes again in its column, as a category does and a name, unit or note does not.
    /// Joined files repeat their header, so one exact copy of the record proves nothing, nor does any record above
    /// `firstLine` or a copy of one.
    bool recurs(const Record& record, std::size_t firstLine = 0) const;
    /// Counts the cells of a record that lie above a column of a few repeated categories.
    std::size_t aboveCategories(std::size_t index, bool (*test)(std::string_view)) const;
    /// Whether each number of a record lies far outside the range of the numbers below it.
    bool isOutOfRange(std::size_t index) const;

    /// Words where the rows below have numbers: names, or units.
    bool isCaption(std::size_t index) const;
    /// Units, or a survey's questions: words that are none of the values below them.
    bool isDescription(std::size_t index) const;
    /// `minCells` is the least that a row of data has.
    bool isComment(const Record& record, std::size_t minCells) const;

private:
    void findNumericColumns(std::size_t width);
    bool isCommentedOutRow(std::string_view firstCell) const;

    const Job& job_;
    Layout layout_;
    std::list<RecordBlock> blocks_;
    std::vector<Record> records_;
    std::vector<bool> numeric_;
};

} // namespace cutpoint
