#pragma once

#include "core/numeric/design_matrix.h"
#include "core/numeric/vector.h"

#include <array>

namespace cutpoint {

std::size_t storedCells(const DesignMatrix& x);
/// Rows 0, stride, 2·stride and so on.
DesignMatrix everyNthRow(const DesignMatrix& x, std::size_t stride);

/// Calls `use(column, cell)` for the stored cells of a row. For work that is too rare to deserve a kernel.
template <class Use>
void forEachCell(const DesignMatrix& x, std::size_t row, const Use& use) {
    std::visit(
        [&]<class Storage>(const Storage& storage) {
            if constexpr (std::is_same_v<Storage, SparseRows>) {
                for (std::size_t k = storage.starts[row]; k < storage.starts[row + 1]; ++k)
                    use(std::size_t{storage.columns[k]}, static_cast<double>(storage.values[k]));
            } else {
                for (std::size_t column = 0; column < x.columns; ++column)
                    use(column, static_cast<double>(storage.row(row)[column]));
            }
        },
        x.storage);
}

/// One walk over all rows, on all cores. The rows are cut into parts, which depend only on the matrix: keep a sum for
/// each part and add them in order. A part comes in chunks that stay in the cache from one kernel to the next.
class RowPass {
public:
    static constexpr std::size_t maxChunkRows = 256;
    using ChunkValues = std::array<double, maxChunkRows>;

    /// `outputs` is the number of sums that a part keeps for each column.
    RowPass(const DesignMatrix& x, Poll poll, std::size_t outputs = 1);

    std::size_t parts() const { return (rows_ + partRows_ - 1) / partRows_; }
    /// The rows of a chunk are consecutive.
    void run(const std::function<void(std::size_t part, RowSpan chunk)>& work) const;

private:
    std::size_t rows_;
    std::size_t chunkRows_;
    std::size_t partRows_;
    Poll poll_;
};

} // namespace cutpoint
