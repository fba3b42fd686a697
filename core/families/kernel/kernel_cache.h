#pragma once

#include "core/base/job.h"
#include "core/families/kernel/kernel.h"

namespace cutpoint {

/// Rows of the kernel's matrix among the training rows. They are worked out when first needed, many at a time, and
/// the oldest make way when memory is short.
class KernelCache {
public:
    /// `maxAtOnce` limits the rows of one call.
    KernelCache(const KernelMatrix& matrix, std::size_t maxAtOnce, std::size_t bytes = std::size_t{512} << 20);

    /// sums += Σ factors[i]·(the kernel's row `rows[i]`). The sums must be padded. If the job is stopped, they and the
    /// cache are of no further use.
    void addRows(RowSpan rows, std::span<const double> factors, double* sums, const Job& job);

private:
    static constexpr Row none = ~Row{0};

    /// Gives a slot to each row that has none, and returns those rows.
    Rows admit(RowSpan rows);
    float* cellsOf(Row row) { return cells_.data() + slotOfRow_[row] * stride_; }

    const KernelMatrix& matrix_;
    std::size_t stride_;
    Rows slotOfRow_;
    Rows rowInSlot_;
    std::size_t nextSlot_ = 0;
    Buffer<float> cells_;
};

} // namespace cutpoint
