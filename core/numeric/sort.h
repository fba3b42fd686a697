#pragma once

#include <cstdint>
#include <span>

namespace cutpoint {

/// Sorts into rising order with vector instructions, on the calling thread. No value may be NaN.
void sortNumbers(std::span<double> values);
void sortNumbers(std::span<float> values);
void sortNumbers(std::span<std::uint64_t> values);

} // namespace cutpoint
