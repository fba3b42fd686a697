#pragma once

#include "core/base/job.h"
#include "core/numeric/pairwise.h"

namespace cutpoint {

/// Orthonormal columns along which the rows vary most: roughly their first principal components. None if the rows are
/// too few or too short to gain by them, or if they leave much of the variance out.
FloatMatrix principalDirections(FloatRows rows, const Job& job);

} // namespace cutpoint
