#pragma once

#include "core/families/forest/forest_sample.h"

#include <array>

namespace cutpoint {

/// What one draw of a row of each class counts for.
struct DrawWeights {
    double negative = 1;
    double positive = 1;

    double ofPositives(Tally tally) const { return positive * static_cast<std::uint32_t>(tally >> 32); }
    double ofAll(Tally tally) const {
        return ofPositives(tally) + negative * static_cast<std::uint32_t>(tally - (tally >> 32));
    }
};

struct NodeSplit {
    double gain = -1; ///< the fall in Gini impurity times half the node's weight squared; negative if there is no split
    std::uint32_t column = 0;
    std::uint8_t lastBin = 0; ///< that goes left
    Tally left = 0;
};

/// Finds the best cut of one node at a time, from histograms of its rows.
class SplitSearch {
public:
    SplitSearch(std::span<const BinnedColumn> columns, const Bootstrap& sample, DrawWeights weights,
                std::size_t minLeaf)
        : columns_(columns), sample_(sample), weights_(weights), minLeaf_(minLeaf) {}

    void start(NodeRows node, Tally total);
    void consider(std::span<const std::uint32_t> columns);

    /// Whether any column considered so far differs between the node's rows.
    bool varies() const { return varies_; }
    const NodeSplit& best() const { return best_; }

private:
    /// All zeros between uses: reading a bin clears it.
    using Histogram = std::array<Tally, mostBins>;
    /// Filling several at once hides the wait for a bin that the row before has just changed.
    static constexpr std::size_t together = 8;

    template <std::size_t Count>
    void considerDense(const std::uint32_t* columns);
    void considerSparse(std::uint32_t column);
    std::span<const std::uint8_t> occupiedBins(const BinnedColumn& column, const Histogram& histogram);
    std::pair<int, int> allowedLastBins(const BinnedColumn& column) const;
    void scan(std::uint32_t column, Histogram& histogram);

    std::span<const BinnedColumn> columns_;
    const Bootstrap& sample_;
    DrawWeights weights_;
    std::size_t minLeaf_;

    NodeRows node_;
    Tally total_ = 0;
    NodeSplit best_;
    bool varies_ = false;
    std::array<Histogram, together> histograms_{};
    std::array<std::uint8_t, mostBins> occupied_{};
};

} // namespace cutpoint
