#include "core/io/frame.h"

#include "core/base/warning_codes.h"
#include "core/experiment/keys.h"

#include <algorithm>
#include <set>

namespace cutpoint {
namespace {

constexpr std::size_t maxDescriptions = 3;

/// The first record of the table: a caption that is fuller than the titles and comments above it, or as full and
/// set apart from them; else the first record that is shaped like a row.
std::size_t tableStart(const GridSample& sample, std::size_t width, bool isSheet) {
    const Records records = sample.records();
    const std::size_t reach = std::min(records.size() - 1, maxTitleRecords);
    std::optional<std::size_t> caption;
    std::size_t fullest = 0;
    for (std::size_t index = 0; index < reach; ++index) {
        const Record& record = records[index];
        const std::size_t filled = filledCells(record);
        if ((sample.isComment(record, width) && record.cells.size() != width) || extent(record) > width)
            continue;
        const bool setApart = index > 0 && record.line > records[index - 1].line + 1;
        const bool afterComment = index > 0 && sample.isComment(records[index - 1], width);
        const bool fuller = filled > fullest || (filled == fullest && (setApart || afterComment));
        if (fuller && (2 * filled >= width || isSheet) && sample.isCaption(index))
            caption = index;
        else if (2 * filled > width && width > 2 && sample.aboveNumbers(record, isNumberCell) > 1)
            break;
        fullest = std::max(fullest, filled);
    }
    if (caption && (filledCells(records[*caption]) > 1 || fullest == 1))
        return *caption;

    fullest = std::max(fullest, filledCells(records[reach]));
    const auto isTitle = [&](const Record& record) {
        const bool lone = filledCells(record) == 1 && fullest > 1 && !sample.recurs(record);
        const bool narrow = !isSheet && record.cells.size() + 1 < width;
        return sample.isComment(record, width) || ((lone || narrow) && isWord(record.cell(extent(record) - 1)));
    };
    return std::ranges::find_if_not(records.first(reach), isTitle) - records.begin();
}

std::vector<double> numbersIn(const Record& record) {
    std::vector<double> numbers;
    for (const std::string_view cell : record.cells)
        if (const auto number = numberIn(cell))
            numbers.push_back(*number);
    return numbers;
}

bool countUp(const std::vector<double>& numbers) {
    return std::ranges::adjacent_find(numbers, [](double a, double b) { return b - a != 1; }) == numbers.end();
}

bool areInOrder(const std::vector<double>& numbers) {
    return std::ranges::adjacent_find(numbers, std::greater_equal()) == numbers.end() ||
           std::ranges::adjacent_find(numbers, std::less_equal()) == numbers.end();
}

/// Years, wavelengths and column numbers may be names too. Unless they count up, it takes two signs of three: they
/// are in order, they are far from the numbers below, and a word beside them is none of the categories below it.
bool areNumbersNames(const GridSample& sample, std::size_t index, const std::vector<double>& names) {
    const bool hasWord = std::ranges::any_of(sample.records()[index].cells, isWord);
    const bool years = names.size() >= 2 && names[0] > 1900 && names[0] < 2100;
    const bool positions = names.size() >= 3 && (names[0] == 0 || hasWord);
    if (countUp(names) && (years || positions))
        return true;
    const bool newWord =
        sample.aboveNumbers(sample.records()[index], isWord) + sample.aboveCategories(index, isWord) > 0;
    const bool ordered = names.size() >= 4 && areInOrder(names);
    if (ordered && newWord)
        return true;
    return (ordered || newWord) && names.size() >= 2 && sample.isOutOfRange(index);
}

bool isHeader(const GridSample& sample, std::size_t index, Reading& reading) {
    const Record& record = sample.records()[index];
    const std::size_t words = sample.aboveNumbers(record, isWord);
    const std::size_t numbers = sample.aboveNumbers(record, isNumberCell);
    if (numbers == 0) {
        const bool described = index + 1 < sample.records().size() && sample.isDescription(index + 1);
        return words > 0 || (std::ranges::any_of(record.cells, isWord) && (described || !sample.recurs(record)));
    }
    if (sample.recurs(record))
        return false;

    const std::vector<double> names = numbersIn(record);
    const bool sorted = std::ranges::is_sorted(names) || std::ranges::is_sorted(names, std::greater());
    if (words > numbers || (words > 0 && ((names.size() >= 2 && countUp(names)) || (names.size() >= 4 && sorted))))
        return true;
    if (areNumbersNames(sample, index, names)) {
        reading.note(warning_codes::guessedHeader,
                     Text::tr("the numbers on line %1 were taken as column names.").arg(record.line), keys::dataHeader);
        return true;
    }
    if (words == 0)
        return false;
    reading.refuseLine(record.line,
                       Text::tr("this row has both words and numbers above columns of numbers, so it may be names "
                                "or data. Say whether it is a header (data.header)."),
                       keys::dataHeader);
}

/// R leaves out the header's cell above its row names, which are words or whole numbers and all differ.
bool startWithRowNames(Records rows, std::size_t width) {
    std::set<std::string_view> names;
    const auto isNamed = [&](const Record& row) {
        const std::string_view name = cellValue(row.cell(0));
        return row.cells.size() == width && (parseIndex(name) || isWord(name)) && names.insert(name).second;
    };
    return std::ranges::all_of(rows, isNamed) &&
           std::ranges::any_of(rows, [&](const Record& row) { return extent(row) == width; });
}

void takeHeader(const Record& header, bool isSheet, Frame& frame) {
    for (const std::string_view cell : header.cells)
        frame.names << toText(cellValue(cell));
    // A row of data may well equal a header of numbers.
    if (std::ranges::any_of(header.cells, isWord))
        frame.headings.emplace_back(header.cells.begin(), header.cells.end());
    // NumPy writes its header as a comment.
    if (frame.names[0].startsWith("# ") && !frame.names[0].startsWith("# of "))
        frame.names[0].remove(0, 2);
    else if (frame.names[0] == "#" && !isSheet && header.cells.size() == frame.width + 1)
        frame.names.removeFirst();
    frame.firstLine = header.line + 1;
    if (isSheet)
        return;

    if (header.cells.size() + 1 == frame.width && startWithRowNames(frame.sample.body(), frame.width))
        frame.names.prepend({});
    frame.width = frame.names.size();
    frame.minCells = frame.width - (header.cells.size() - extent(header));
}

void skipDescriptions(std::size_t index, Frame& frame, Reading& reading) {
    const Records records = frame.sample.records();
    for (const std::size_t end = std::min(index + maxDescriptions, records.size() - 1); index < end; ++index) {
        const Record& record = records[index];
        if (!frame.holdsData(record))
            continue;
        if (!frame.sample.isDescription(index))
            return;
        frame.firstLine = record.line + 1;
        frame.headings.emplace_back(record.cells.begin(), record.cells.end());
        reading.note(
            warning_codes::unitsRow,
            Text::tr("line %1 describes the columns, as units or questions do, and was left out.").arg(record.line));
    }
}

/// Sources and footnotes: words, with no number, that do not fill a row.
void skipFootnotes(const Grid& grid, Frame& frame, Reading& reading) {
    const auto isNote = [&](const Record& record) {
        const bool lone = filledCells(record) == 1 && frame.names.count(QString()) + 1 < std::ssize(frame.names);
        return (lone || record.cells.size() < frame.minCells) && isWord(record.cell(extent(record) - 1)) &&
               std::ranges::none_of(record.cells, isNumberCell) && !frame.sample.recurs(record);
    };
    std::optional<std::size_t> firstNote;
    RecordBlock block;
    bool inTable = false;
    for (std::size_t index = grid.blockCount(); index > 0 && !inTable; --index) {
        reading.job.checkpoint();
        grid.read(index - 1, block);
        for (auto record = block.records.rbegin(); record != block.records.rend() && !inTable; ++record) {
            if (!frame.holdsData(*record))
                continue;
            inTable = !isNote(*record);
            if (!inTable)
                firstNote = record->line;
        }
    }
    if (!firstNote || !inTable)
        return;
    frame.lastLine = *firstNote - 1;
    reading.note(warning_codes::skippedLines,
                 Text::tr("the text below the table, from line %1, was left out.").arg(*firstNote));
}

/// What the rows of a table hold at their ends.
struct RowEnds {
    std::size_t shortest = 0;
    std::size_t numbersTo = 0;         ///< the longest extent of a row that ends with a number
    std::set<std::string> ofShortRows; ///< words
    std::set<std::string> ofFullRows;
    bool wordAmongNumbers = false;

    void add(const Record& record, const Frame& frame) {
        const std::size_t last = extent(record) - 1;
        const std::string_view value = cellValue(record.cells[last]);
        const bool isShort = record.cells.size() < frame.minCells;
        shortest = std::min(shortest, record.cells.size());
        if (isNumberCell(value))
            numbersTo = std::max(numbersTo, last + 1);
        else if (isWord(value) && (isShort || last + 1 == frame.minCells))
            (isShort ? ofShortRows : ofFullRows).emplace(value);
        wordAmongNumbers = wordAmongNumbers || (isShort && frame.sample.isNumeric(last) && isWord(value));
    }
};

/// Some programs end a row at its last value. That is believed if several rows lack nothing but words, such as a
/// note, and none of them ends with a word that has slipped from there.
void allowShortRows(const Grid& grid, Frame& frame, Reading& reading) {
    const auto isShort = [&](const Record& row) { return row.cells.size() < frame.minCells && frame.holdsData(row); };
    if (std::ranges::count_if(frame.sample.records(), isShort) < 2)
        return;
    RowEnds ends{frame.minCells};
    RecordBlock block;
    for (std::size_t index = 0; index < grid.blockCount(); ++index) {
        reading.job.checkpoint();
        grid.read(index, block);
        for (const Record& record : block.records)
            if (frame.holdsData(record))
                ends.add(record, frame);
    }
    const bool slipped = ends.wordAmongNumbers || std::ranges::any_of(ends.ofShortRows, [&](const std::string& word) {
                             return ends.ofFullRows.contains(word);
                         });
    bool lacksNumbers = ends.numbersTo > ends.shortest;
    for (std::size_t column = ends.shortest; column < frame.minCells; ++column)
        lacksNumbers = lacksNumbers || frame.sample.isNumeric(column);
    if (slipped || lacksNumbers || ends.ofFullRows.empty() || ends.shortest < 2)
        return;
    frame.minCells = ends.shortest;
    reading.note(warning_codes::shortRows, Text::tr("some rows end before column %1, and are missing from there on.")
                                               .arg(quoted(frame.names[static_cast<qsizetype>(ends.shortest)])));
}

MarkEvidence marksOfFirstRows(const Frame& frame, const Job& job) {
    MarkEvidence evidence;
    for (const Record& record : frame.sample.records()) {
        job.checkpoint();
        for (std::size_t column = 0; record.line >= frame.firstLine && column < record.cells.size(); ++column)
            if (frame.sample.isNumeric(column))
                evidence.add(cellValue(record.cells[column]));
    }
    return evidence;
}

} // namespace

bool Frame::holdsData(const Record& record) const {
    const auto repeats = [&](const std::vector<std::string>& row) {
        return (row[0].empty() || record.cell(0).starts_with(row[0][0])) && std::ranges::equal(record.cells, row);
    };
    // This runs for every row, and the first cell usually settles it.
    const std::string_view first = trimmed(record.cell(0));
    if (first.empty() ? std::ranges::none_of(record.cells, isFilled)
                      : first[0] == '#' && sample.isComment(record, minCells))
        return false;
    return record.line >= firstLine && record.line <= lastLine && std::ranges::none_of(headings, repeats) &&
           !std::ranges::binary_search(totalsLines, record.line);
}

Frame findFrame(const Grid& grid, const GridSample& sample, Reading& reading) {
    const DataSource& source = reading.source;
    const bool isSheet = grid.layout().sheetWidth.has_value();
    Frame frame{.sample = sample, .width = sample.width()};
    const std::size_t start = source.skip ? 0 : tableStart(sample, frame.width, isSheet);
    const Record& first = sample.records()[start];
    frame.firstLine = first.line;
    reading.found.skip = static_cast<int>(first.line - 1);
    const Records above = sample.records().first(start);
    if (!std::ranges::all_of(above, [&](const Record& record) { return sample.isComment(record, frame.width); }))
        reading.note(warning_codes::skippedLines,
                     Text::tr("the text above line %1 was taken as a title.").arg(first.line), keys::dataSkip);

    reading.found.header = true; // what the import preview shows if `isHeader` throws
    reading.found.header = source.header ? *source.header : isHeader(sample, start, reading);
    if (*reading.found.header) {
        takeHeader(first, isSheet, frame);
        skipDescriptions(start + 1, frame, reading);
    } else if (!isSheet) {
        for (const Record& record : sample.body())
            frame.minCells = std::max(frame.minCells, std::min(extent(record), frame.width));
    }
    frame.marks = marksOfFirstRows(frame, reading.job);
    skipFootnotes(grid, frame, reading);
    if (*reading.found.header)
        allowShortRows(grid, frame, reading);
    return frame;
}

} // namespace cutpoint
