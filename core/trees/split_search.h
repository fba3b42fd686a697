#pragma once

#include "core/trees/gini.h"

#include <hwy/cache_control.h>

#include <array>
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

    /// Order breaks ties, so a column of bytes keeps its turn however it is read.
    void consider(std::span<const std::uint32_t> columns) {
        for (const std::uint32_t column : columns) {
            if (columns_[column].sparse && !columns_[column].inMatrix.first) {
                considerSparse(column);
                continue;
            }
            waiting_.push_back(column);
            if (!isSparse(column))
                dense_[denseCount_++] = columns_[column].binsFor(node_.size());
            if (denseCount_ == together)
                considerWaiting();
        }
        considerWaiting();
    }

    /// Whether any column considered so far differs between the node's rows.
    bool varies() const { return varies_; }
    const BinSplit& best() const { return best_; }

private:
    /// All zeros between uses: reading a bin clears it.
    using Histogram = typename Criterion::Histogram;
    /// Filling several at once hides the wait for a bin that the row before has just changed.
    static constexpr std::size_t together = 8;
    /// How many rows before its turn a row's bins are asked for from memory.
    static constexpr std::size_t ahead = 32;

    /// From this many cuts on, vector instructions find the best sooner.
    static constexpr std::size_t manyCuts = 12;

    bool isSparse(std::uint32_t column) const { return columns_[column].isSparseFor(node_.size()); }

    void considerWaiting() {
        if (denseCount_ == together)
            fillDense(0, std::make_index_sequence<together>());
        if (denseCount_ & 4)
            fillDense(0, std::make_index_sequence<4>());
        if (denseCount_ & 2)
            fillDense(denseCount_ & 4, std::make_index_sequence<2>());
        if (denseCount_ & 1)
            fillDense(denseCount_ - 1, std::make_index_sequence<1>());
        Histogram* filled = histograms_.data();
        for (const std::uint32_t column : waiting_) {
            if (isSparse(column))
                considerSparse(column);
            else
                scan(column, *filled++);
        }
        waiting_.clear();
        denseCount_ = 0;
    }

    /// Fills the histograms of as many dense columns as there are `Each`, from `first` on.
    template <std::size_t... Each>
    void fillDense(std::size_t first, std::index_sequence<Each...>) {
        const std::array bins = {dense_[first + Each].first...};
        const std::size_t stride = dense_[first].stride;
        const NodeRows node = node_;
        for (std::size_t index = 0; index < node.size(); ++index) {
            if (index + ahead < node.size())
                (hwy::Prefetch(bins[Each] + node[index + ahead].row * stride), ...);
            const DrawnRow drawn = node[index];
            const auto tally = criterion_.tallyOf(drawn);
            const std::array ofRow = {bins[Each][drawn.row * stride]...};
            (histograms_[first + Each].add(ofRow[Each], tally), ...);
        }
    }

    void considerSparse(std::uint32_t column) {
        Histogram& histogram = histograms_.back();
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

    /// The first and the last cut that leave enough rows on both sides. A row counts once, however often it was drawn.
    std::pair<int, int> allowedLastBins(const BinnedColumn& column) const {
        std::array<Row, maxBins> rows{};
        if (column.isSparseFor(node_.size())) {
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
        const auto bins = occupiedBins(histogram.marks(), columns_[column].binCount(), occupied_);
        criterion_.clear(histogram, bins.back());
        if (bins.size() == 1)
            return;
        varies_ = true;
        const auto offer = [&](std::size_t index, GiniGain gain) {
            // The cut goes halfway across the bins that this node leaves empty.
            if (gain.numerator > best_.gain * gain.denominator)
                best_ = {gain.numerator / gain.denominator, column,
                         static_cast<std::uint8_t>((bins[index] + bins[index + 1] - 1) / 2)};
        };
        const auto cuts = bins.first(bins.size() - 1);
        auto sweep = criterion_.sweep();
        if constexpr (std::is_same_v<Criterion, TwoClassGini>)
            if (cuts.size() >= manyCuts && minLeaf_ == 1)
                return sweep.takeAll(histogram, cuts, best_.gain, offer);
        const auto [first, last] = minLeaf_ > 1 ? allowedLastBins(columns_[column]) : std::pair<int, int>(0, maxBins);
        for (std::size_t index = 0; index < cuts.size(); ++index) {
            const auto bin = static_cast<int>(cuts[index]);
            if (const GiniGain gain = sweep.take(histogram, bin); bin >= first && bin <= last)
                offer(index, gain);
        }
    }

    std::span<const BinnedColumn> columns_;
    const Sample& sample_;
    Criterion& criterion_;
    std::size_t minLeaf_;

    NodeRows node_;
    BinSplit best_;
    bool varies_ = false;
    std::vector<std::uint32_t> waiting_;
    std::array<BinsByRow, together> dense_; ///< those of the waiting columns that are not sparse
    std::size_t denseCount_ = 0;
    std::array<Histogram, together + 1> histograms_; ///< the last is for sparse columns
    BinList occupied_{};
};

} // namespace cutpoint
