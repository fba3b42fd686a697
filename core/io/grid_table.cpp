#include "core/io/grid_table.h"

#include "core/base/warning_codes.h"
#include "core/experiment/keys.h"
#include "core/io/cell_text.h"
#include "core/io/held_exception.h"
#include "core/io/text_kernels.h"
#include "core/io/totals.h"
#include "core/numeric/parallel.h"

#include <atomic>
#include <cmath>
#include <limits>

namespace cutpoint {
namespace {

constexpr std::size_t blocksInTask = 16;

/// Some rows of some columns, few enough for the fastest cache. All are gathered before any is parsed, since a vector
/// cannot be loaded at once from words that have just been stored.
using Tile = std::array<ShortCells, 24>;

/// A cell that means the same whatever else its column holds, if that is a column of numbers.
bool parsePlainCell(std::string_view cell, char mark, double& value) {
    cell = trimmed(cell);
    const auto number = parseBareNumber(cell, mark);
    value = number.value_or(std::numeric_limits<double>::quiet_NaN());
    return number ? !isDigitCode(cell) : isMissingNumber(cell);
}

/// Reads in two passes. The first takes every column for plain numbers, and writes them straight to their place.
/// The second gathers the text of the columns where that failed.
class GridFeeder {
public:
    GridFeeder(const Grid& grid, const Frame& frame, TableBuilder& builder, const Reading& reading)
        : grid_(grid), frame_(frame), builder_(builder), reading_(reading), starts_(grid.blockCount() + 1),
          counts_(grid.blockCount()), numbers_(frame.width), isText_(frame.width) {
        // The first block is counted exactly. Otherwise its header would leave a gap, and every later row would be
        // moved.
        RecordBlock first;
        readRows(0, first);
        for (std::size_t block = 0; block < grid.blockCount(); ++block)
            starts_[block + 1] = starts_[block] + (block == 0 ? first.records.size() : grid.maxRecords(block));
        reading.checkShape(starts_.back(), frame.width);
        lines_.resize(starts_.back());
        for (std::size_t column = 0; column < frame.width; ++column) {
            checkpointSeldom(reading.job, column);
            isText_[column] = builder.wantsText(column);
            numbers_[column].resize(isText_[column] ? 0 : starts_.back());
        }
    }

    /// Hands the rows within the frame to the builder, and returns the line of each.
    Buffer<Row> run() {
        readNumbers();
        closeGaps(lines_);
        std::vector<std::size_t> textColumns;
        for (std::size_t column = 0; column < frame_.width; ++column)
            if (isText_[column]) {
                textColumns.push_back(column);
                numbers_[column] = Buffer<double>();
            }
        parallelFor(frame_.width, [&](std::size_t column) {
            reading_.job.checkpoint();
            if (isText_[column])
                return;
            closeGaps(numbers_[column]);
            builder_.setNumbers(column, DenseCells{std::move(numbers_[column])});
        });
        if (!textColumns.empty())
            readWords(textColumns);
        return std::move(lines_);
    }

private:
    void readRows(std::size_t block, RecordBlock& into) const {
        grid_.read(block, into);
        std::erase_if(into.records, [&](const Record& record) { return !frame_.holdsData(record); });
        for (const Record& record : into.records) {
            const std::size_t size = record.cells.size();
            if (size < frame_.minCells || (size > frame_.width && filledCells({record.cells.subspan(frame_.width)})))
                reading_.refuseLine(record.line,
                                    Text::tr("the row has %1 fields, but the table has %2 columns. Mend the line, or "
                                             "check the separator (data.separator) and the lines to skip (data.skip).")
                                        .arg(formatCount(size), formatCount(frame_.width)),
                                    keys::dataSeparator);
        }
    }

    /// Of several faults, the first in the file is reported, whichever thread meets one first.
    void readNumbers() {
        const std::size_t blocks = grid_.blockCount();
        std::vector<HeldException> faults(blocks);
        std::atomic<std::size_t> lastWanted = blocks;
        std::atomic<std::size_t> done = 0;
        parallelBlocks(blocks, blocksInTask, [&](std::size_t begin, std::size_t end) {
            RecordBlock rows;
            for (std::size_t block = begin; block < end && block < lastWanted; ++block) {
                reading_.job.report(static_cast<double>(done++) / static_cast<double>(blocks));
                if (!faults[block].attempt([&] { parseBlock(block, rows); }))
                    lastWanted = block;
            }
        });
        for (const HeldException& fault : faults)
            fault.rethrow();
    }

    void parseBlock(std::size_t block, RecordBlock& rows) {
        readRows(block, rows);
        const std::span<const Record> records = rows.records;
        counts_[block] = records.size();
        if (records.size() > starts_[block + 1] - starts_[block])
            reading_.refuseChanged();
        std::ranges::transform(records, lines_.data() + starts_[block],
                               [](const Record& record) { return static_cast<Row>(record.line); });
        std::vector<std::size_t> columns;
        for (std::size_t column = 0; column < frame_.width; ++column)
            if (!isText_[column])
                columns.push_back(column);
        Tile tile;
        for (std::size_t first = 0; first < records.size(); first += ShortCells::capacity)
            for (std::size_t left = 0; left < columns.size(); left += tile.size())
                parseTile(records.subspan(first, std::min(ShortCells::capacity, records.size() - first)),
                          std::span(columns).subspan(left, std::min(tile.size(), columns.size() - left)),
                          starts_[block] + first, tile);
    }

    void parseTile(std::span<const Record> records, std::span<const std::size_t> columns, std::size_t firstRow,
                   Tile& tile) {
        for (std::size_t row = 0; const Record record : records) {
            for (ShortCells* cells = tile.data(); const std::size_t column : columns)
                cells++->set(row, record.cell(column));
            ++row;
        }
        // No cell holds a line end, so as a mark it lets whole numbers through and no others.
        const char mark = builder_.safeMark() ? builder_.safeMark() : '\n';
        for (const ShortCells* cells = tile.data(); const std::size_t column : columns) {
            double* values = &numbers_[column][firstRow];
            if (parseShortNumbers(*cells++, records.size(), mark, values))
                continue;
            for (std::size_t row = 0; row < records.size() && !isText_[column]; ++row)
                if (std::isnan(values[row]) && !parsePlainCell(records[row].cell(column), mark, values[row]))
                    isText_[column] = true;
        }
    }

    /// A block may have had fewer rows than there was room for.
    template <class T>
    void closeGaps(Buffer<T>& values) const {
        std::size_t size = 0;
        for (std::size_t block = 0; block < counts_.size(); size += counts_[block++])
            if (size != starts_[block])
                std::copy_n(values.data() + starts_[block], counts_[block], values.data() + size);
        values.resize(size);
    }

    void readWords(const std::vector<std::size_t>& columns) {
        std::vector<RecordBlock> batch(blocksInTask);
        for (std::size_t first = 0; first < grid_.blockCount(); first += blocksInTask) {
            reading_.job.report(static_cast<double>(first) / static_cast<double>(grid_.blockCount()));
            batch.resize(std::min(blocksInTask, grid_.blockCount() - first));
            parallelFor(batch.size(), [&](std::size_t block) {
                readRows(first + block, batch[block]);
                if (batch[block].records.size() != counts_[first + block])
                    reading_.refuseChanged();
            });
            parallelFor(columns.size(), [&](std::size_t index) {
                reading_.job.checkpoint();
                for (const RecordBlock& rows : batch)
                    for (const Record& record : rows.records)
                        addWord(record, columns[index]);
            });
        }
    }

    void addWord(const Record& record, std::size_t column) {
        reading_.checkCell(record.cell(column), record.line);
        builder_.words(column).add(record.cell(column));
    }

    const Grid& grid_;
    const Frame& frame_;
    TableBuilder& builder_;
    const Reading& reading_;
    std::vector<std::size_t> starts_; ///< where the rows of each block are written
    std::vector<std::size_t> counts_;
    Buffer<Row> lines_;
    std::vector<Buffer<double>> numbers_;
    std::vector<std::atomic<bool>> isText_;
};

} // namespace

GridTable tableInGrid(const Grid& grid, NumberStyle style, Reading& reading) {
    const GridSample sample(grid, reading);
    Frame frame = findFrame(grid, sample, reading);
    style.mark = style.storedNumbers ? '\0' : frame.marks.undisputed();
    style.showsPoints = style.storedNumbers || frame.marks.point > 0;
    const Warnings ofFrame = reading.warnings;
    Buffer<Row> lines;
    const auto build = [&] {
        reading.warnings = ofFrame;
        TableBuilder builder(reading, frame.names, frame.width, style);
        lines = GridFeeder(grid, frame, builder, reading).run();
        return builder.finish(lines.size(), lines);
    };

    Table table = build();
    const Rows totals = findTotals(table, reading.job);
    if (totals.empty())
        return {std::move(table), std::move(lines)};
    // Those rows had a say in the types, so all is decided again without them.
    for (const Row row : totals)
        frame.totalsLines.push_back(lines[row]);
    table = {};
    table = build();
    const QString first = QString::number(frame.totalsLines.front());
    reading.note(warning_codes::totalsRow, totals.size() == 1
                                               ? Text::tr("line %1 sums up other rows and was left out.").arg(first)
                                               : Text::tr("%1 rows that sum up others, the first on line %2, were "
                                                          "left out.")
                                                     .arg(formatCount(totals.size()), first));
    return {std::move(table), std::move(lines)};
}

} // namespace cutpoint
