#pragma once

#include "core/base/problem.h"

#include <algorithm>

namespace cutpoint {

/// Throws an InputError, with the estimate, if a dense matrix of this size would take too much memory.
void refuseLargeMatrix(std::size_t rows, double terms, const Remedy& remedy);

/// Far beyond any scaled training value, yet ten such factors fit a double, and a margin fits a float.
inline double withinReach(double value) {
    return std::clamp(value, -1e30, 1e30);
}

} // namespace cutpoint
