#pragma once

#include "core/pipeline/run.h"

namespace cutpoint {

/// How the fits of a run ended, folds included, and whether its probabilities can be taken at face value.
Warnings modelWarnings(const Run& run, const Job& job);

} // namespace cutpoint
