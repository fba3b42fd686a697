#pragma once

#include "core/trees/bins.h"

#include <array>

namespace cutpoint {

using BinList = std::array<std::uint32_t, maxBins>;

/// Lists the bins whose mark is not 0, in rising order. There are `maxBins` marks, all 0 from `binCount` on.
std::span<const std::uint32_t> occupiedBins(const std::uint32_t* marks, std::size_t binCount, BinList& list);
std::span<const std::uint32_t> occupiedBins(const std::uint64_t* marks, std::size_t binCount, BinList& list);

/// As `partitionStably`, for the rows whose bin is above `lastBin`. `bins` is by row of the matrix.
std::size_t partitionByBin(std::span<Row> rows, Row* spare, const std::uint8_t* bins, std::uint8_t lastBin);

} // namespace cutpoint
