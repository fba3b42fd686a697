#pragma once

#include "core/base/buffer.h"

#include <algorithm>

namespace cutpoint {

/// Rows of a table, as one bit each.
class RowSet {
public:
    static constexpr std::size_t wordRows = 64;

    explicit RowSet(RowSpan rows) : words_(rows.empty() ? 0 : std::ranges::max(rows) / wordRows + 1) {
        for (const Row row : rows)
            words_[row / wordRows] |= std::uint64_t{1} << row % wordRows;
    }

    bool contains(Row row) const {
        return row / wordRows < words_.size() && (words_[row / wordRows] >> row % wordRows & 1) != 0;
    }
    /// The lowest bit of a word is its first row. They end with the last row in the set.
    std::span<const std::uint64_t> words() const { return words_; }

private:
    std::vector<std::uint64_t> words_;
};

} // namespace cutpoint
