#pragma once

#include "core/trees/sample.h"

#include <array>

namespace cutpoint {

using BinList = std::array<std::uint32_t, maxBins>;

/// Lists the bins whose mark is not 0, in rising order. There are `maxBins` marks, all 0 from `binCount` on.
std::span<const std::uint32_t> occupiedBins(const std::uint32_t* marks, std::size_t binCount, BinList& list);
std::span<const std::uint32_t> occupiedBins(const std::uint64_t* marks, std::size_t binCount, BinList& list);

/// The weights of two classes: of one draw of each, and of all draws and the positive ones in a node.
struct TwoClassWeights {
    double negative, positive;
    double all, positives;
};

/// Lists, in rising order, the cuts whose Gini gain comes within rounding of both the best and `toBeat`.
/// `lefts` has the tally to the left of each of `count` cuts, and room for `maxBins`.
std::span<const std::uint32_t> nearBestCuts(const std::uint64_t* lefts, std::size_t count,
                                            const TwoClassWeights& weights, double toBeat, BinList& list);

/// As `partitionStably`, for the rows whose bin is above `lastBin`. `bins` is by row of the matrix.
std::size_t partitionByBin(std::span<Row> rows, Row* spare, const std::uint8_t* bins, std::uint8_t lastBin);
std::size_t partitionByBin(NodeRows rows, DrawnRow* spare, const std::uint8_t* bins, std::uint8_t lastBin);

} // namespace cutpoint
