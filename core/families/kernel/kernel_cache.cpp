#include "core/families/kernel/kernel_cache.h"

#include "core/families/kernel/svm_kernels.h"
#include "core/numeric/parallel.h"

#include <algorithm>

namespace cutpoint {

KernelCache::KernelCache(const KernelMatrix& matrix, std::size_t maxAtOnce, std::size_t bytes)
    : matrix_(matrix), stride_(paddedWidth(matrix.rows().rows)), slotOfRow_(matrix.rows().rows, none),
      rowInSlot_(std::min(std::max(bytes / sizeof(float) / stride_, maxAtOnce), slotOfRow_.size()), none),
      cells_(rowInSlot_.size() * stride_) {}

Rows KernelCache::admit(RowSpan rows) {
    std::vector<bool> needed(rowInSlot_.size());
    Rows missing;
    for (const Row row : rows) {
        if (slotOfRow_[row] == none)
            missing.push_back(row);
        else
            needed[slotOfRow_[row]] = true;
    }
    for (const Row row : missing) {
        while (needed[nextSlot_])
            nextSlot_ = (nextSlot_ + 1) % needed.size();
        if (rowInSlot_[nextSlot_] != none)
            slotOfRow_[rowInSlot_[nextSlot_]] = none;
        rowInSlot_[nextSlot_] = row;
        slotOfRow_[row] = static_cast<Row>(nextSlot_);
        needed[nextSlot_] = true;
    }
    return missing;
}

void KernelCache::addRows(RowSpan rows, std::span<const double> factors, double* sums, const Job& job) {
    constexpr std::size_t blockColumns = 7 * PackedRows::panelRows;
    const Rows missing = admit(rows);
    const FloatMatrix fresh = gatherRows(matrix_.rows(), missing);
    const std::vector<float> norms = squaredNorms(fresh.view());
    parallelBlocks(slotOfRow_.size(), blockColumns, [&](std::size_t begin, std::size_t end) {
        job.checkpoint();
        if (job.stopped())
            return;
        FloatMatrix block(missing.size(), end - begin);
        matrix_.fill(fresh.view(), norms, begin, block.view());
        for (std::size_t index = 0; index < missing.size(); ++index)
            std::copy_n(block.view().row(index), paddedWidth(end - begin), cellsOf(missing[index]) + begin);
        for (std::size_t index = 0; index < rows.size(); ++index)
            addMultiple({cellsOf(rows[index]) + begin, end - begin}, factors[index], sums + begin);
    });
}

} // namespace cutpoint
