#include "core/numeric/row_pass.h"

#include "core/numeric/parallel.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace cutpoint {

std::size_t storedCells(const DesignMatrix& x) {
    const auto* sparse = std::get_if<SparseRows>(&x.storage);
    return sparse ? sparse->values.size() : x.rows * x.columns;
}

RowPass::RowPass(const DesignMatrix& x, Poll poll, std::size_t outputs) : rows_(x.rows), poll_(std::move(poll)) {
    constexpr std::size_t chunkCells = 16'384;
    constexpr std::size_t cellsWorthAThread = 100'000;
    constexpr std::size_t lossCostInCells = 16;
    const std::size_t rowCells = storedCells(x) / std::max<std::size_t>(x.rows, 1) + lossCostInCells;
    chunkRows_ = std::min(roundedUp(chunkCells / rowCells + 1, widestLanes), maxChunkRows);

    // Each part has sums for every column, so wide sparse data gets few parts.
    const std::size_t wanted = rowCells * x.rows / std::max(cellsWorthAThread / outputs, 8 * x.columns);
    const std::size_t maxParts = std::max<std::size_t>(64 / outputs, 16);
    partRows_ = roundedUp(x.rows / std::clamp<std::size_t>(wanted, 1, maxParts) + 1, chunkRows_);
}

void RowPass::run(const std::function<void(std::size_t, RowSpan)>& work) const {
    parallelBlocks(rows_, partRows_, [&](std::size_t begin, std::size_t end) {
        std::array<Row, maxChunkRows> chunk;
        for (std::size_t first = begin; first < end; first += chunkRows_) {
            poll_();
            std::iota(chunk.begin(), chunk.end(), static_cast<Row>(first));
            work(begin / partRows_, RowSpan(chunk).first(std::min(chunkRows_, end - first)));
        }
    });
}

} // namespace cutpoint
