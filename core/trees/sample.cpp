#include "core/trees/sample.h"

#include "core/trees/bin_kernels.h"
#include "core/trees/growth.h"

namespace cutpoint {

Sample::Sample(const ClassIds& classes, std::span<const std::uint16_t> draws, bool sparseColumns)
    : rows_(draws.size()), spare_(draws.size()) {
    for (Row row = 0; row < draws.size(); ++row)
        rows_[row] = {row, draws[row], static_cast<std::uint16_t>(classes[row])};
    drawnCount_ = partitionStably(NodeRows(rows_), spare_.data(), [](DrawnRow each) { return each.draws == 0; });
    if (sparseColumns)
        places_.resize(draws.size());
    notePlaces(rows_);
}

std::size_t Sample::divide(NodeRows node, const BinnedColumn& column, std::uint8_t lastBin) {
    constexpr std::size_t worthVectors = 128;
    std::size_t left = 0;
    if (column.isSparseFor(node.size())) {
        nodeBins_.assign(node.size(), column.zeroBin);
        forEachStored(node, column, [&](std::size_t index, std::uint8_t bin) { nodeBins_[index] = bin; });
        left = partitionStably(node, spare_.data(),
                               [lastBin, bin = nodeBins_.data()](DrawnRow) mutable { return *bin++ > lastBin; });
    } else if (node.size() >= worthVectors && !column.readsMatrixFor(node.size())) {
        left = partitionByBin(node, spare_.data(), column.bins.data(), lastBin);
    } else {
        const BinsByRow bins = column.binsFor(node.size());
        left = partitionStably(node, spare_.data(), [=](DrawnRow drawn) { return bins[drawn.row] > lastBin; });
    }
    if (!column.readsMatrixFor(node.size()))
        notePlaces(node);
    return left;
}

void Sample::notePlaces(NodeRows node) {
    if (places_.empty())
        return;
    for (const DrawnRow& drawn : node)
        places_[drawn.row] = static_cast<Row>(&drawn - rows_.data());
}

} // namespace cutpoint
