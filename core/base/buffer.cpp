#include "core/base/buffer.h"

#include <new>

#ifdef __linux__
#include <cstdlib>
#include <sys/mman.h>
#endif

namespace cutpoint {
namespace {

constexpr std::size_t cacheLine = 64;

} // namespace

#ifdef __linux__

// Page faults take most of the time of filling a large array, unless it lies in huge pages. `madvise` asks for those,
// and does nothing if there are none.
void* allocateBytes(std::size_t bytes) {
    constexpr std::size_t hugePage = 2 << 20;
    const bool isLarge = bytes >= 2 * hugePage;
    const std::size_t alignment = isLarge ? hugePage : cacheLine;
    const std::size_t size = (bytes + alignment - 1) / alignment * alignment;
    void* memory = std::aligned_alloc(alignment, size);
    if (!memory)
        throw std::bad_alloc();
    if (isLarge)
        madvise(memory, size, MADV_HUGEPAGE);
    return memory;
}

void releaseBytes(void* memory) noexcept {
    std::free(memory);
}

#else

void* allocateBytes(std::size_t bytes) {
    return ::operator new(bytes, std::align_val_t(cacheLine));
}

void releaseBytes(void* memory) noexcept {
    ::operator delete(memory, std::align_val_t(cacheLine));
}

#endif

} // namespace cutpoint
