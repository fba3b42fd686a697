#pragma once

#include <cstddef>

// What Cutpoint will read. docs/data-files.md states the same numbers.
namespace cutpoint::limits {

constexpr std::size_t megabyte = 1'000'000;

constexpr std::size_t fileBytes = 4000 * megabyte; ///< after unpacking
constexpr std::size_t rows = 100'000'000;
constexpr std::size_t columns = 1'000'000;
constexpr std::size_t cells = 1'000'000'000; ///< the zeros of a sparse file do not count
constexpr std::size_t rowBytes = 32 * megabyte;
constexpr std::size_t cellBytes = megabyte;

/// No real table packs this well, so a small file cannot make us fill the memory.
constexpr std::size_t packingRatio = 500;
constexpr std::size_t bytesAtAnyRatio = 64 * megabyte;

} // namespace cutpoint::limits
