#pragma once

#include "core/trees/bins.h"

#include <optional>

namespace cutpoint {

/// The binned matrix row by row, laid out for filling the histograms of all columns at once. They lie end to end, and
/// a slot is a place in them: one occupied bin of one column or, in wide data, a few neighbouring bins.
struct BinnedRows {
    struct Feature {
        std::uint32_t column = 0;
        std::uint32_t firstSlot = 0;
        std::vector<std::uint8_t> lastBins; ///< by slot, the last bin that a cut after it sends left
        /// The slot that most rows fall in, counted from the first. It is never filled, but found by subtraction.
        std::optional<std::uint8_t> skipped;
    };

    std::size_t rows = 0;
    std::vector<BinnedColumn> columns;
    std::vector<Feature> features; ///< the columns that can be cut, in order
    std::size_t slots = 0;

    /// Features that skip no slot have a byte in each row, which counts from their first slot.
    std::vector<std::uint32_t> denseFirstSlots;
    Buffer<std::uint8_t> dense;
    /// For the other features, row i has the slots from `starts[i]` to `starts[i + 1]`. Both are empty if there are
    /// none.
    Buffer<std::size_t> starts;
    Buffer<std::uint32_t> sparse;

    std::size_t slotsPerRow() const { return (dense.size() + sparse.size()) / rows; }
};

/// Leaves out the columns that cannot give two leaves of `minLeaf` rows. Empty if the job is stopped first.
std::optional<BinnedRows> binRows(const DesignMatrix& x, std::size_t minLeaf, const Job& job);

} // namespace cutpoint
