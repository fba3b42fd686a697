#pragma once

#include "core/base/buffer.h"

#include <functional>

namespace cutpoint {

using Vector = Buffer<double>;

/// The most doubles that a kernel handles at once.
constexpr std::size_t widestLanes = 8;

constexpr std::size_t roundedUp(std::size_t count, std::size_t multiple) {
    return (count + multiple - 1) / multiple * multiple;
}

/// Zeros for each column, then for the intercept, then up to a whole number of lanes, as the kernels expect.
inline Vector paddedZeros(std::size_t columns) {
    Vector zeros(roundedUp(columns + 1, widestLanes), 0.0);
    return zeros;
}

/// Called from any thread every few milliseconds of long work. It throws to end the work.
using Poll = std::function<void()>;

} // namespace cutpoint
