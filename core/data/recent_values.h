#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace cutpoint {

/// A small cache for a walk over a column. Each number has one slot, which it shares with other numbers.
template <class Slot>
using RecentValues = std::array<Slot, 64>;

/// Fibonacci hashing of the number's bits.
template <class Slot>
Slot& slotOf(RecentValues<Slot>& recent, double value) {
    return recent[(std::bit_cast<std::uint64_t>(value) * 0x9e3779b97f4a7c15) >> 58];
}

} // namespace cutpoint
