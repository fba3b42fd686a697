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

DesignMatrix everyNthRow(const DesignMatrix& x, std::size_t stride) {
    DesignMatrix sample{
        .rows = (x.rows + stride - 1) / stride, .columns = x.columns, .offsets = x.offsets, .scales = x.scales};
    std::visit(
        [&]<class Storage>(const Storage& all) {
            if constexpr (std::is_same_v<Storage, SparseRows>) {
                SparseRows some{{0}};
                for (std::size_t row = 0; row < x.rows; row += stride) {
                    forEachCell(x, row, [&](std::size_t column, double cell) {
                        some.columns.push_back(static_cast<std::uint32_t>(column));
                        some.values.push_back(static_cast<float>(cell));
                    });
                    some.starts.push_back(some.values.size());
                }
                sample.storage = std::move(some);
            } else {
                Storage some(sample.rows, x.columns);
                for (std::size_t row = 0; row < sample.rows; ++row)
                    std::copy_n(all.row(row * stride), x.columns, some.row(row));
                sample.storage = std::move(some);
            }
        },
        x.storage);
    return sample;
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
