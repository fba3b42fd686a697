#include "core/numeric/parallel.h"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>

#include <future>
#include <optional>

namespace cutpoint {

void parallelFor(std::size_t count, const std::function<void(std::size_t)>& work) {
    if (count == 1) {
        work(0);
        return;
    }
#ifdef __SANITIZE_THREAD__
    // The sanitizer cannot see into oneTBB, and would take each of its loops for a race.
    const auto everyOther = [&](std::size_t first) {
        for (std::size_t index = first; index < count; index += 2)
            work(index);
    };
    std::future<void> odd = std::async(std::launch::async, everyOther, 1);
    everyOther(0);
    odd.get();
#else
    // Left bound to an outer loop, this one would return half done, and in silence, when a sibling throws.
    tbb::task_group_context isolated(tbb::task_group_context::isolated);
    tbb::parallel_for(std::size_t{0}, count, work, isolated);
#endif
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
