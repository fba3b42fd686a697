#pragma once

#include "core/base/buffer.h"

#include <numeric>

namespace cutpoint {

/// The `count` whole numbers from `first` on: 0, 1, 2 and so on by default.
template <class Index = Row>
std::vector<Index> indexRange(std::size_t count, std::size_t first = 0) {
    std::vector<Index> indices(count);
    std::iota(indices.begin(), indices.end(), static_cast<Index>(first));
    return indices;
}

} // namespace cutpoint
