#pragma once

#include <cstddef>
#include <functional>

namespace cutpoint {

/// Calls `work(index)` for each index below `count`, on all cores. Loops may nest; exceptions reach the caller.
void parallelFor(std::size_t count, const std::function<void(std::size_t)>& work);

/// Calls `work(begin, end)` for consecutive blocks. The blocks do not depend on the number of threads, so sums that
/// are kept by block (`begin / blockSize`) and added in order have the same bits on every machine.
void parallelBlocks(std::size_t count, std::size_t blockSize,
                    const std::function<void(std::size_t, std::size_t)>& work);

/// Holds the whole program to this many threads.
void limitThreads(int threads);

} // namespace cutpoint
