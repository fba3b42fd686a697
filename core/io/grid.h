#pragma once

#include "core/io/bytes.h"

#include <array>
#include <list>
#include <span>

namespace cutpoint {

/// One row as it is written. Its cells lie in `Bytes`, so a parser may load a little past their ends.
struct Record {
    std::span<const std::string_view> cells;
    std::size_t line = 0; ///< from 1

    std::string_view cell(std::size_t column) const {
        static constexpr std::array<char, Bytes::slack> nothing{};
        return column < cells.size() ? cells[column] : std::string_view(nothing.data(), 0);
    }
};

/// Consecutive records, and the memory that they point into. Filling it again reuses that memory.
struct RecordBlock {
    std::vector<Record> records;
    std::vector<std::string_view> cells;
    Bytes text; ///< if it was not in memory
    std::list<Bytes> rewritten;
    Buffer<std::uint32_t> breaks;
};

/// How a grid's cells were set apart.
struct Layout {
    std::optional<std::size_t> sheetWidth; ///< of a spreadsheet, whose rows end at their last value
    bool aligned = false;                  ///< by spaces
};

/// Rows of text cells, in blocks that can be read in any order, on any thread, and more than once.
class Grid {
public:
    virtual ~Grid() = default;

    virtual Layout layout() const = 0;
    virtual std::size_t blockCount() const = 0;
    /// The block has at most this many records, unless its file has been changed.
    virtual std::size_t maxRecords(std::size_t block) const = 0;
    virtual void read(std::size_t block, RecordBlock& into) const = 0;
};

/// A grid that a reader fills cell by cell.
class StoredGrid final : public Grid {
public:
    explicit StoredGrid(const Reading& reading) : reading_(reading) {}

    void addCell(std::string_view text);
    void endRecord(std::size_t line);

    std::size_t recordCount() const { return recordCount_; }
    std::size_t width() const { return width_; }

    Layout layout() const override { return {width_}; }
    std::size_t blockCount() const override { return blocks_.size(); }
    std::size_t maxRecords(std::size_t block) const override { return blocks_[block].records.size(); }
    void read(std::size_t block, RecordBlock& into) const override;

private:
    struct StoredRecord {
        std::size_t cellCount;
        std::size_t line;
    };
    struct StoredBlock {
        Bytes text;
        std::vector<std::uint32_t> cellEnds;
        std::vector<StoredRecord> records;
    };

    StoredBlock& openBlock();

    const Reading& reading_;
    std::vector<StoredBlock> blocks_;
    bool blockIsFull_ = true;
    std::size_t openCells_ = 0;
    std::size_t recordCount_ = 0;
    std::size_t width_ = 0;
    std::size_t bytes_ = 0;
};

} // namespace cutpoint
