#pragma once

#include <cstdint>
#include <span>

namespace cutpoint {

/// `askEveryRow` takes rows in multiples of this.
constexpr std::size_t askedTogether = 64;

struct ColumnQuestion {
    const float* cells; ///< one for each row
    float cut;
    std::int32_t node;
    std::int32_t left;
};

/// Finds each row's leaf by putting all of a tree's questions, parents first, to all the rows. A row moves only if it
/// is at the node that asks. For a small tree this beats following each row's own path.
void askEveryRow(std::span<const ColumnQuestion> questions, std::span<std::uint32_t> leaves);

} // namespace cutpoint
