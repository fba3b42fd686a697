#include "core/families/forest/forest_split.h"

#include <bit>
#include <utility>

namespace cutpoint {

void SplitSearch::start(NodeRows node, Tally total) {
    node_ = node;
    total_ = total;
    best_ = {};
    varies_ = false;
}

void SplitSearch::consider(std::span<const std::uint32_t> columns) {
    std::array<std::uint32_t, together> waiting{};
    std::size_t count = 0;
    for (const std::uint32_t column : columns) {
        if (columns_[column].sparse) {
            considerSparse(column);
            continue;
        }
        waiting[count++] = column;
        if (count == together) {
            considerDense<together>(waiting.data());
            count = 0;
        }
    }
    if (count & 4)
        considerDense<4>(waiting.data());
    if (count & 2)
        considerDense<2>(&waiting[count & 4]);
    if (count & 1)
        considerDense<1>(&waiting[count - 1]);
}

template <std::size_t Count>
void SplitSearch::considerDense(const std::uint32_t* columns) {
    [&]<std::size_t... Each>(std::index_sequence<Each...>) {
        const std::array bins = {columns_[columns[Each]].binsFor(node_.size()).first...};
        const std::size_t stride = columns_[columns[0]].binsFor(node_.size()).stride;
        for (const DrawnRow& drawn : node_) {
            const Tally tally = drawn.tally();
            const std::array ofRow = {bins[Each][drawn.row * stride]...};
            ((histograms_[Each][ofRow[Each]] += tally), ...);
        }
    }(std::make_index_sequence<Count>());
    for (std::size_t each = 0; each < Count; ++each)
        scan(columns[each], histograms_[each]);
}

void SplitSearch::considerSparse(std::uint32_t column) {
    Histogram& histogram = histograms_.front();
    Tally stored = 0;
    sample_.forEachStored(node_, columns_[column], [&](std::size_t index, std::uint8_t bin) {
        histogram[bin] += node_[index].tally();
        stored += node_[index].tally();
    });
    if (stored == 0)
        return;
    histogram[columns_[column].zeroBin] += total_ - stored;
    scan(column, histogram);
}

/// Most nodes are small, and for those it is quicker to ask the rows than the bins.
std::span<const std::uint8_t> SplitSearch::occupiedBins(const BinnedColumn& column, const Histogram& histogram) {
    std::uint8_t* next = occupied_.data();
    if (column.sparse || 3 * node_.size() > column.binCount()) {
        for (std::size_t bin = 0, count = column.binCount(); bin < count; ++bin) {
            *next = static_cast<std::uint8_t>(bin);
            next += histogram[bin] != 0;
        }
        return {occupied_.data(), next};
    }
    std::array<std::uint64_t, mostBins / 64> seen{};
    const BinsByRow bins = column.binsFor(node_.size());
    for (const DrawnRow& drawn : node_)
        seen[bins[drawn.row] / 64] |= std::uint64_t{1} << bins[drawn.row] % 64;
    for (std::size_t word = 0; word < seen.size(); ++word)
        for (std::uint64_t bits = seen[word]; bits != 0; bits &= bits - 1)
            *next++ = static_cast<std::uint8_t>(64 * word + std::countr_zero(bits));
    return {occupied_.data(), next};
}

/// The first and the last cut that leave enough rows on both sides. A row counts once, however often it was drawn.
std::pair<int, int> SplitSearch::allowedLastBins(const BinnedColumn& column) const {
    std::array<Row, mostBins> rows{};
    if (column.sparse) {
        rows[column.zeroBin] = static_cast<Row>(node_.size());
        sample_.forEachStored(node_, column, [&](std::size_t, std::uint8_t bin) {
            --rows[column.zeroBin];
            ++rows[bin];
        });
    } else {
        const BinsByRow bins = column.binsFor(node_.size());
        for (const DrawnRow& drawn : node_)
            ++rows[bins[drawn.row]];
    }
    int first = -1;
    for (std::size_t left = 0; left < minLeaf_;)
        left += rows[++first];
    int firstRight = mostBins;
    for (std::size_t right = 0; right < minLeaf_;)
        right += rows[--firstRight];
    return {first, firstRight - 1};
}

void SplitSearch::scan(std::uint32_t column, Histogram& histogram) {
    const std::span<const std::uint8_t> bins = occupiedBins(columns_[column], histogram);
    histogram[bins.back()] = 0;
    if (bins.size() == 1)
        return;
    varies_ = true;
    const auto [first, last] = minLeaf_ > 1 ? allowedLastBins(columns_[column]) : std::pair<int, int>(0, mostBins);
    const DrawWeights weights = weights_;
    const double all = weights.ofAll(total_);
    const double positives = weights.ofPositives(total_);
    Tally left = 0;
    for (std::size_t index = 0; index + 1 < bins.size(); ++index) {
        const int bin = bins[index];
        left += std::exchange(histogram[bin], 0);
        const double weight = weights.ofAll(left);
        const double excess = weights.ofPositives(left) * all - positives * weight;
        const double balance = weight * (all - weight);
        // The cut goes halfway across the bins that this node leaves empty.
        if (excess * excess > best_.gain * balance && bin >= first && bin <= last)
            best_ = {excess * excess / balance, column, static_cast<std::uint8_t>((bin + bins[index + 1] - 1) / 2),
                     left};
    }
}

} // namespace cutpoint
