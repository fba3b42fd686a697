#include "core/io/grid.h"

namespace cutpoint {

StoredGrid::StoredBlock& StoredGrid::openBlock() {
    if (std::exchange(blockIsFull_, false))
        blocks_.emplace_back();
    return blocks_.back();
}

void StoredGrid::addCell(std::string_view text) {
    reading_.checkBytes(bytes_ += text.size() + 1);
    StoredBlock& block = openBlock();
    block.text.append(text);
    block.cellEnds.push_back(static_cast<std::uint32_t>(block.text.size()));
    ++openCells_;
}

void StoredGrid::endRecord(std::size_t line) {
    constexpr std::size_t cellsInBlock = 8192;
    width_ = std::max(width_, openCells_);
    reading_.checkShape(++recordCount_, width_);
    reading_.job.checkpoint();
    StoredBlock& block = openBlock();
    block.records.push_back({std::exchange(openCells_, 0), line});
    blockIsFull_ = block.cellEnds.size() >= cellsInBlock;
}

void StoredGrid::read(std::size_t block, RecordBlock& into) const {
    const StoredBlock& stored = blocks_[block];
    into.cells.clear();
    std::size_t start = 0;
    for (const std::size_t end : stored.cellEnds) {
        into.cells.push_back(stored.text.view().substr(start, end - start));
        start = end;
    }
    into.records.clear();
    std::size_t first = 0;
    for (const StoredRecord& record : stored.records) {
        into.records.push_back({std::span(into.cells).subspan(first, record.cellCount), record.line});
        first += record.cellCount;
    }
}

} // namespace cutpoint
