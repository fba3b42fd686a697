#pragma once

#include "core/pipeline/run.h"

namespace cutpoint {

/// The least value of a linear run's objective. It takes a fit, so the last few answers are remembered: a live curve
/// asks many times a second.
double optimumOf(const Run& run, const Job& job);

} // namespace cutpoint
