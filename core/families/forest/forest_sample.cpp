#include "core/families/forest/forest_sample.h"

#include <limits>

namespace cutpoint {
namespace {

/// Keeps the order on both sides. Writing each row to both saves a branch that could not be predicted.
template <class GoesRight>
std::size_t partitionRows(NodeRows node, DrawnRow* spare, const GoesRight& goesRight) {
    std::size_t right = 0;
    for (std::size_t index = 0; index < node.size(); ++index) {
        const DrawnRow drawn = node[index];
        const bool isRight = goesRight(index, drawn.row);
        node[index - right] = drawn;
        spare[right] = drawn;
        right += isRight;
    }
    std::copy_n(spare, right, node.end() - right);
    return node.size() - right;
}

} // namespace

Bootstrap::Bootstrap(BinaryLabelSpan labels, bool sparseColumns, Random& random) : rows_(labels.size()) {
    const auto count = static_cast<Row>(labels.size());
    std::vector<std::uint16_t> draws(count);
    for (Row draw = 0; draw < count; ++draw)
        ++draws[random.below(count)];
    std::size_t drawn = 0;
    for (Row row = 0; row < count; ++row) {
        rows_[drawn] = {row, draws[row], static_cast<std::uint16_t>(draws[row] * labels[row])};
        drawn += draws[row] > 0;
    }
    rows_.resize(drawn);
    spare_.resize(drawn);
    if (sparseColumns)
        places_.assign(count, std::numeric_limits<Row>::max());
    notePlaces(rows_);
}

std::size_t Bootstrap::divide(NodeRows node, const BinnedColumn& column, std::uint8_t lastBin) {
    std::size_t left = 0;
    if (column.sparse) {
        nodeBins_.assign(node.size(), column.zeroBin);
        forEachStored(node, column, [&](std::size_t index, std::uint8_t bin) { nodeBins_[index] = bin; });
        left = partitionRows(node, spare_.data(), [&](std::size_t index, Row) { return nodeBins_[index] > lastBin; });
    } else {
        const BinsByRow bins = column.binsFor(node.size());
        left = partitionRows(node, spare_.data(), [=](std::size_t, Row row) { return bins[row] > lastBin; });
    }
    notePlaces(node);
    return left;
}

void Bootstrap::notePlaces(NodeRows node) {
    if (places_.empty())
        return;
    for (const DrawnRow& drawn : node)
        places_[drawn.row] = static_cast<Row>(&drawn - rows_.data());
}

} // namespace cutpoint
