#include "core/io/frame.h"

#include "core/io/cell_text.h"

#include <algorithm>
#include <map>
#include <set>

namespace cutpoint {
namespace {

using Records = std::span<const Record>;

constexpr std::size_t mostTitleRecords = 60;
constexpr std::size_t mostUnitRecords = 3;

bool isFilled(std::string_view cell) {
    return !trimmed(cell).empty();
}

bool isWord(std::string_view cell) {
    const std::string_view value = cellValue(cell);
    return !isMissingNumber(value) && !looksLikeNumber(value);
}

bool isNumberCell(std::string_view cell) {
    return looksLikeNumber(cellValue(cell));
}

/// Up to the last filled cell.
std::size_t extent(const Record& record) {
    return std::find_if(record.cells.rbegin(), record.cells.rend(), isFilled).base() - record.cells.begin();
}

/// "#ff0000", "#12" and "#N/A" may start a row of data, but then the row is as wide as the table.
bool isComment(const Record& record, std::size_t width) {
    const std::string_view first = trimmed(record.cell(0));
    if (!first.starts_with('#') || isMissingNumber(first))
        return false;
    return first == "#" || first.starts_with("# ") || record.cells.size() < width ||
           (width > 1 && filledCells(record) == 1);
}

/// The first records of a grid, less the empty ones, and what their columns hold.
class Sample {
public:
    Sample(const Grid& grid, std::size_t skip) {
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
    }

    Records records() const { return records_; }
    /// The later records, which are data whatever stands above them.
    Records body() const { return records().subspan(std::min(records_.size() / 2, mostTitleRecords)); }

    void findNumericColumns(std::size_t width, const Job& job) {
        numeric_.resize(width);
        for (std::size_t column = 0; column < width; ++column) {
            job.checkpoint();
            std::ptrdiff_t lead = 0;
            for (const Record& record : body())
                lead += isNumberCell(record.cell(column)) ? 1 : isWord(record.cell(column)) ? -1 : 0;
            numeric_[column] = lead > 0;
        }
    }

    /// Counts the cells of a record that lie above numbers.
    std::size_t aboveNumbers(const Record& record, bool (*test)(std::string_view)) const {
        std::size_t count = 0;
        for (std::size_t column = 0; column < std::min(numeric_.size(), record.cells.size()); ++column)
            count += numeric_[column] && test(record.cells[column]) ? 1 : 0;
        return count;
    }

    /// Whether a word of the record comes again in its column, as a category does and a name, unit or note does not.
    /// One exact copy of the record proves nothing, since joined files repeat their header.
    bool recurs(const Record& record) const {
        const auto sharesWord = [&](const Record& other) {
            for (std::size_t column = 0; column < std::min(numeric_.size(), record.cells.size()); ++column)
                if (!numeric_[column] && cellValue(other.cell(column)) == cellValue(record.cells[column]) &&
                    isWord(record.cells[column]))
                    return true;
            return false;
        };
        std::size_t copies = 0;
        return std::ranges::any_of(records_, [&](const Record& other) {
            return other.line != record.line && sharesWord(other) &&
                   (!std::ranges::equal(other.cells, record.cells) || ++copies > 1);
        });
    }

    /// Words where the rows below have numbers: names, or units.
    bool isCaption(std::size_t index) const {
        return aboveNumbers(records_[index], isWord) > 0 && aboveNumbers(records_[index], isNumberCell) == 0;
    }

    char decimalMark(std::size_t firstLine, const Job& job) const {
        MarkEvidence evidence;
        for (const Record& record : records_) {
            job.checkpoint();
            for (std::size_t column = 0; record.line >= firstLine && column < numeric_.size(); ++column)
                if (numeric_[column])
                    evidence.add(cellValue(record.cell(column)));
        }
        return evidence.undisputed();
    }

private:
    std::list<RecordBlock> blocks_;
    std::vector<Record> records_;
    std::vector<bool> numeric_;
};

/// The first record of the table: a caption that is fuller than the titles and comments above it, or as full and
/// set apart from them; else the first record that is shaped like a row.
std::size_t tableStart(const Sample& sample, std::size_t width, bool isSheet) {
    const Records records = sample.records();
    const std::size_t reach = std::min(records.size() - 1, mostTitleRecords);
    std::optional<std::size_t> caption;
    std::size_t fullest = 0;
    for (std::size_t index = 0; index < reach; ++index) {
        const Record& record = records[index];
        const std::size_t filled = filledCells(record);
        if ((isComment(record, width) && record.cells.size() != width) || extent(record) > width)
            continue;
        const bool setApart = index > 0 && record.line > records[index - 1].line + 1;
        const bool afterComment = index > 0 && isComment(records[index - 1], width);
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
        return isComment(record, width) || ((lone || narrow) && isWord(record.cell(extent(record) - 1)));
    };
    return std::ranges::find_if_not(records.first(reach), isTitle) - records.begin();
}

std::vector<double> numbersIn(const Record& record) {
    std::vector<double> numbers;
    for (const std::string_view cell : record.cells)
        if (const auto number = parseBareNumber(cellValue(cell)))
            numbers.push_back(*number);
    return numbers;
}

/// Years, wavelengths and column numbers may be names too, but they come in order.
bool isHeader(const Sample& sample, std::size_t index, Reading& reading) {
    const Record& record = sample.records()[index];
    const std::size_t words = sample.aboveNumbers(record, isWord);
    const std::size_t numbers = sample.aboveNumbers(record, isNumberCell);
    if (numbers == 0)
        return words > 0 || (std::ranges::any_of(record.cells, isWord) && !sample.recurs(record));

    const std::vector<double> names = numbersIn(record);
    const bool counting =
        std::ranges::adjacent_find(names, [](double a, double b) { return b - a != 1; }) == names.end();
    if (words == 0) {
        const bool years = names.size() >= 2 && names[0] > 1900 && names[0] < 2100;
        const bool positions = names.size() >= 3 && (names[0] == 0 || std::ranges::any_of(record.cells, isWord));
        if (!counting || !(years || positions) || sample.recurs(record))
            return false;
        reading.note(
            "guessed-header",
            Text::tr("the numbers on line %1 count up by one, and were taken as column names.").arg(record.line),
            "data.header");
        return true;
    }
    const bool ordered = std::ranges::is_sorted(names) || std::ranges::is_sorted(names, std::greater());
    if (sample.recurs(record))
        return false;
    if (words > numbers || (names.size() >= 2 && counting) || (names.size() >= 4 && ordered))
        return true;
    reading.refuseLine(record.line,
                       Text::tr("this row has both words and numbers above columns of numbers, so it may be names "
                                "or data. Say whether it is a header (data.header)."),
                       "data.header");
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

void takeHeader(const Record& header, const Sample& sample, bool isSheet, Frame& frame) {
    for (const std::string_view cell : header.cells)
        frame.names << toText(cellValue(cell));
    // A row of data may well equal a header of numbers.
    if (std::ranges::any_of(header.cells, isWord))
        frame.header.assign(header.cells.begin(), header.cells.end());
    // NumPy writes its header as a comment.
    if (frame.names[0].startsWith("# ") && !frame.names[0].startsWith("# of "))
        frame.names[0].remove(0, 2);
    else if (frame.names[0] == "#" && !isSheet && header.cells.size() == frame.width + 1)
        frame.names.removeFirst();
    frame.firstLine = header.line + 1;
    if (isSheet)
        return;

    if (header.cells.size() + 1 == frame.width && startWithRowNames(sample.body(), frame.width))
        frame.names.prepend({});
    frame.width = frame.names.size();
    frame.fewestCells = frame.width - (header.cells.size() - extent(header));
}

void skipUnits(const Sample& sample, std::size_t index, Frame& frame, Reading& reading) {
    const Records records = sample.records();
    for (const std::size_t end = std::min(index + mostUnitRecords, records.size() - 1); index < end; ++index) {
        if (!frame.holdsData(records[index]))
            continue;
        if (!sample.isCaption(index) || sample.recurs(records[index]))
            return;
        frame.firstLine = records[index].line + 1;
        reading.note(
            "units-row",
            Text::tr("line %1 has words above the numbers, such as units, and was left out.").arg(records[index].line));
    }
}

/// Sources and footnotes: words, with no number, that do not fill a row.
void skipFootnotes(const Grid& grid, const Sample& sample, Frame& frame, Reading& reading) {
    const auto isNote = [&](const Record& record) {
        const bool lone = filledCells(record) == 1 && frame.names.count(QString()) + 1 < std::ssize(frame.names);
        return (lone || record.cells.size() < frame.fewestCells) && isWord(record.cell(extent(record) - 1)) &&
               std::ranges::none_of(record.cells, isNumberCell) && !sample.recurs(record);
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
    reading.note("skipped-lines", Text::tr("the text below the table, from line %1, was left out.").arg(*firstNote));
}

} // namespace

std::size_t filledCells(const Record& record) {
    return std::ranges::count_if(record.cells, isFilled);
}

std::size_t usualSize(std::span<const Record> records) {
    std::map<std::size_t, std::size_t, std::greater<>> counts;
    for (const Record& record : records)
        ++counts[record.cells.size()];
    const auto most = std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; });
    return most == counts.end() ? 0 : most->first;
}

bool Frame::holdsData(const Record& record) const {
    return record.line >= firstLine && record.line <= lastLine && std::ranges::any_of(record.cells, isFilled) &&
           !isComment(record, fewestCells) && !std::ranges::equal(record.cells, header) &&
           !std::ranges::binary_search(totalsLines, record.line);
}

Frame findFrame(const Grid& grid, std::optional<std::size_t> sheetWidth, Reading& reading) {
    const DataSource& source = reading.source;
    Sample sample(grid, std::max(0, source.skip.value_or(0)));
    if (sample.records().empty())
        reading.refuse(Text::tr("there are no rows of data."), source.skip ? "data.skip" : "");

    Frame frame{.width = sheetWidth.value_or(usualSize(sample.body()))};
    reading.checkShape(0, frame.width);
    sample.findNumericColumns(frame.width, reading.job);
    const std::size_t start = source.skip ? 0 : tableStart(sample, frame.width, sheetWidth.has_value());
    const Record& first = sample.records()[start];
    frame.firstLine = first.line;
    reading.found.skip = static_cast<int>(first.line - 1);
    const Records above = sample.records().first(start);
    if (!std::ranges::all_of(above, [&](const Record& record) { return isComment(record, frame.width); }))
        reading.note("skipped-lines", Text::tr("the text above line %1 was taken as a title.").arg(first.line),
                     "data.skip");

    reading.found.header = source.header.value_or(true);
    reading.found.header = source.header ? *source.header : isHeader(sample, start, reading);
    if (*reading.found.header) {
        takeHeader(first, sample, sheetWidth.has_value(), frame);
        skipUnits(sample, start + 1, frame, reading);
    } else if (!sheetWidth) {
        for (const Record& record : sample.body())
            frame.fewestCells = std::max(frame.fewestCells, std::min(extent(record), frame.width));
    }
    frame.mark = sample.decimalMark(frame.firstLine, reading.job);
    skipFootnotes(grid, sample, frame, reading);
    return frame;
}

} // namespace cutpoint
