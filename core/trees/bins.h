#pragma once

#include "core/base/job.h"
#include "core/numeric/design_matrix.h"

namespace cutpoint {

inline constexpr std::size_t maxBins = 256;

/// The bin of each row in one column.
struct BinsByRow {
    const std::uint8_t* first = nullptr;
    std::size_t stride = 1;

    std::uint8_t operator[](Row row) const { return first[row * stride]; }
};

/// One feature with its values replaced by the numbers of their bins.
struct BinnedColumn {
    std::vector<float> edges;  ///< rising; a value's bin is the number of edges below it
    Buffer<std::uint8_t> bins; ///< one for each row or, if the column is sparse, for each of `rows`
    bool sparse = false;
    Rows rows;                ///< rising
    std::uint8_t zeroBin = 0; ///< of the rows that a sparse column leaves out
    BinsByRow inMatrix;       ///< the same bins where they lie in a matrix of bytes

    std::size_t binCount() const { return edges.size() + 1; }

    /// Once a node's whole rows fit in the cache, they serve every split below it, whereas each further column would
    /// come from memory.
    bool readsMatrixFor(std::size_t nodeRows) const {
        constexpr std::size_t cacheBytes = 1 << 19;
        return inMatrix.first && nodeRows * inMatrix.stride <= cacheBytes;
    }
    bool isSparseFor(std::size_t nodeRows) const { return sparse && !readsMatrixFor(nodeRows); }
    /// For a column that is not sparse for such a node.
    BinsByRow binsFor(std::size_t nodeRows) const {
        return readsMatrixFor(nodeRows) ? inMatrix : BinsByRow{bins.data()};
    }
};

/// A column with no more distinct values than there are bins loses nothing. Unfinished if the job is stopped.
std::vector<BinnedColumn> binColumns(const DesignMatrix& x, const Job& job);

} // namespace cutpoint
