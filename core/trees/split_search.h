#pragma once

#include "core/trees/sample.h"

#include <array>
#include <bit>
#include <utility>

namespace cutpoint {

struct BinSplit {
    double gain = -1; ///< in the criterion's units; negative if there is no split
    std::uint32_t column = 0;
    std::uint8_t lastBin = 0; ///< that goes left
};

/// Finds the best cut of one node at a time, from histograms of its rows. For the criteria see gini.h.
template <class Criterion>
class SplitSearch {
public:
    SplitSearch(std::span<const BinnedColumn> columns, const Sample& sample, Criterion& criterion, std::size_t minLeaf)
        : columns_(columns), sample_(sample), criterion_(criterion), minLeaf_(minLeaf) {
        histograms_.fill(criterion.emptyHistogram());
    }

    /// The criterion must have been started on the same node.
    void start(NodeRows node) {
        node_ = node;
        best_ = {};
        varies_ = false;
    }

    void consider(std::span<const std::uint32_t> columns) {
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

    /// Whether any column considered so far differs between the node's rows.
    bool varies() const { return varies_; }
    const BinSplit& best() const { return best_; }

private:
    /// All zeros between uses: reading a bin clears it.
    using Histogram = typename Criterion::Histogram;
    /// Filling several at once hides the wait for a bin that the row before has just changed.
    static constexpr std::size_t together = 8;

    template <std::size_t Count>
    void considerDense(const std::uint32_t* columns) {
        [&]<std::size_t... Each>(std::index_sequence<Each...>) {
            const std::array bins = {columns_[columns[Each]].binsFor(node_.size()).first...};
            const std::size_t stride = columns_[columns[0]].binsFor(node_.size()).stride;
            for (const DrawnRow drawn : node_) {
                const auto tally = criterion_.tallyOf(drawn);
                const std::array ofRow = {bins[Each][drawn.row * stride]...};
                (histograms_[Each].add(ofRow[Each], tally), ...);
            }
        }(std::make_index_sequence<Count>());
        for (std::size_t each = 0; each < Count; ++each)
            scan(columns[each], histograms_[each]);
    }

    void considerSparse(std::uint32_t column) {
        Histogram& histogram = histograms_.front();
        const std::uint8_t zeroBin = columns_[column].zeroBin;
        bool anyStored = false;
        sample_.forEachStored(node_, columns_[column], [&](std::size_t index, std::uint8_t bin) {
            histogram.add(bin, criterion_.tallyOf(node_[index]));
            histogram.remove(zeroBin, criterion_.tallyOf(node_[index]));
            anyStored = true;
        });
        if (!anyStored)
            return;
        criterion_.addNode(histogram, zeroBin);
        scan(column, histogram);
    }

    /// Most nodes are small, and for those it is quicker to ask the rows than the bins.
    std::span<const std::uint8_t> occupiedBins(const BinnedColumn& column, const Histogram& histogram) {
        std::uint8_t* next = occupied_.data();
        if (column.sparse || 3 * node_.size() > column.binCount()) {
            for (std::size_t bin = 0, count = column.binCount(); bin < count; ++bin) {
                *next = static_cast<std::uint8_t>(bin);
                next += histogram.holds(bin);
            }
            return {occupied_.data(), next};
        }
        std::array<std::uint64_t, maxBins / 64> seen{};
        const BinsByRow bins = column.binsFor(node_.size());
        for (const DrawnRow& drawn : node_)
            seen[bins[drawn.row] / 64] |= std::uint64_t{1} << bins[drawn.row] % 64;
        for (std::size_t word = 0; word < seen.size(); ++word)
            for (std::uint64_t bits = seen[word]; bits != 0; bits &= bits - 1)
                *next++ = static_cast<std::uint8_t>(64 * word + std::countr_zero(bits));
        return {occupied_.data(), next};
    }

    /// The first and the last cut that leave enough rows on both sides. A row counts once, however often it was drawn.
    std::pair<int, int> allowedLastBins(const BinnedColumn& column) const {
        std::array<Row, maxBins> rows{};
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
        int firstRight = maxBins;
        for (std::size_t right = 0; right < minLeaf_;)
            right += rows[--firstRight];
        return {first, firstRight - 1};
    }

    void scan(std::uint32_t column, Histogram& histogram) {
        const std::span<const std::uint8_t> bins = occupiedBins(columns_[column], histogram);
        criterion_.clear(histogram, bins.back());
        if (bins.size() == 1)
            return;
        varies_ = true;
        const auto [first, last] = minLeaf_ > 1 ? allowedLastBins(columns_[column]) : std::pair<int, int>(0, maxBins);
        auto sweep = criterion_.sweep();
        for (std::size_t index = 0; index + 1 < bins.size(); ++index) {
            const int bin = bins[index];
            const auto [numerator, denominator] = sweep.take(histogram, bin);
            // The cut goes halfway across the bins that this node leaves empty.
            if (numerator > best_.gain * denominator && bin >= first && bin <= last)
                best_ = {numerator / denominator, column, static_cast<std::uint8_t>((bin + bins[index + 1] - 1) / 2)};
        }
    }

    std::span<const BinnedColumn> columns_;
    const Sample& sample_;
    Criterion& criterion_;
    std::size_t minLeaf_;

    NodeRows node_;
    BinSplit best_;
    bool varies_ = false;
    std::array<Histogram, together> histograms_;
    std::array<std::uint8_t, maxBins> occupied_{};
};

} // namespace cutpoint
