#pragma once

#include <cstddef>

namespace cutpoint {

/// The most doubles that a kernel handles at once.
constexpr std::size_t widestLanes = 8;
constexpr std::size_t widestFloatLanes = 2 * widestLanes;

constexpr std::size_t roundedUp(std::size_t count, std::size_t multiple) {
    return (count + multiple - 1) / multiple * multiple;
}

/// Vectors that lie one after another in memory.
template <class T>
struct Strided {
    T* first;
    std::size_t stride;

    T* operator[](std::size_t index) const { return first + index * stride; }
};

} // namespace cutpoint
