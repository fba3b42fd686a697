#pragma once

#include "core/data/number_summary.h"
#include "core/features/encoder.h"

namespace cutpoint {

/// The scale of a term whose training values vary. Throws an InputError if they are too large to go unscaled.
Scale scaleFor(const QString& term, const NumberSummary& values, Scaling scaling);

} // namespace cutpoint
