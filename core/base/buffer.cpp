#include "core/base/buffer.h"

#include <new>

namespace cutpoint {
namespace {

constexpr std::align_val_t cacheLine{64};

} // namespace

void* allocateBytes(std::size_t bytes) {
    return ::operator new(bytes, cacheLine);
}

void releaseBytes(void* memory) noexcept {
    ::operator delete(memory, cacheLine);
}

} // namespace cutpoint
