#pragma once

#include "core/base/job.h"
#include "core/numeric/design_matrix.h"

#include <bit>

namespace cutpoint {

/// A cell and its row in one word, which sorts by the cell.
class SortedCell {
public:
    SortedCell() = default;
    SortedCell(float value, Row row)
        : word_(std::int64_t{flipNegative(std::bit_cast<std::int32_t>(value))} << 32 | row) {}

    Row row() const { return static_cast<Row>(word_); }
    /// Orders as the value does, and has its sign.
    std::int32_t key() const { return static_cast<std::int32_t>(word_ >> 32); }
    float value() const { return std::bit_cast<float>(flipNegative(key())); }

private:
    static std::int32_t flipNegative(std::int32_t bits) { return bits ^ ((bits >> 31) & 0x7fffffff); }

    std::int64_t word_;
};

/// For each column, the cells that are not zero, in rising order. Unfinished if the job is stopped.
std::vector<Buffer<SortedCell>> sortColumns(const DesignMatrix& x, const Job& job);

} // namespace cutpoint
