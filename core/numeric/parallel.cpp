#include "core/numeric/parallel.h"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>

#include <optional>

namespace cutpoint {

void parallelFor(std::size_t count, const std::function<void(std::size_t)>& work) {
    if (count == 1)
        work(0);
    else
        tbb::parallel_for(std::size_t{0}, count, work);
}

void parallelBlocks(std::size_t count, std::size_t blockSize,
                    const std::function<void(std::size_t, std::size_t)>& work) {
    parallelFor((count + blockSize - 1) / blockSize,
                [&](std::size_t block) { work(block * blockSize, std::min(count, (block + 1) * blockSize)); });
}

void limitThreads(int threads) {
    static std::optional<tbb::global_control> limit;
    limit.emplace(tbb::global_control::max_allowed_parallelism, threads);
}

} // namespace cutpoint
