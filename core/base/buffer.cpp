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

// Filling a large array costs more in page faults than in work, unless it lies in huge pages. Linux gives them to
// those who ask; if it has none, the hint does nothing.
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
