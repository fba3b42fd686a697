#pragma once

#include "core/base/job.h"
#include "core/numeric/design_matrix.h"

namespace cutpoint {

inline constexpr std::size_t mostBins = 256;

/// One feature with its values replaced by the numbers of their bins.
struct BinnedColumn {
    std::vector<float> edges;  ///< rising; a value's bin is the number of edges below it
    Buffer<std::uint8_t> bins; ///< one for each row or, if the column is sparse, for each of `rows`
    bool sparse = false;
    Rows rows;                ///< rising
    std::uint8_t zeroBin = 0; ///< of the rows that a sparse column leaves out

    std::size_t binCount() const { return edges.size() + 1; }
};

/// A column with no more distinct values than there are bins loses nothing.
std::vector<BinnedColumn> binColumns(const DesignMatrix& x, const Job& job);

} // namespace cutpoint
