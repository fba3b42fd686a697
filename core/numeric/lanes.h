#pragma once

#include <cstddef>

namespace cutpoint {

/// The most doubles that a kernel handles at once.
constexpr std::size_t widestLanes = 8;
constexpr std::size_t widestFloatLanes = 2 * widestLanes;

constexpr std::size_t roundedUp(std::size_t count, std::size_t multiple) {
    return (count + multiple - 1) / multiple * multiple;
}

} // namespace cutpoint
