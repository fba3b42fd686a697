#pragma once

#include <hwy/base.h>
#include <hwy/cache_control.h>

#include <cstddef>

namespace cutpoint {

/// Asks for the cache lines of some items, before they are needed.
template <class T>
HWY_INLINE void prefetch(const T* items, std::size_t count) {
    for (std::size_t index = 0; index < count; index += 64 / sizeof(T))
        hwy::Prefetch(items + index);
    hwy::Prefetch(items + count);
}

} // namespace cutpoint
