#pragma once

#include "core/base/buffer.h"
#include "core/numeric/lanes.h"
#include "core/numeric/poll.h"

// Eigen does the algebra on weights, gradients and Hessians, and Highway the passes over rows. Include Eigen only
// through this header: the kernels load whole cache lines from its vectors.
#define EIGEN_MAX_ALIGN_BYTES 64
#include <Eigen/Core>

namespace cutpoint {

using Vector = Eigen::VectorXd;

/// One number for each row.
using RowValues = Buffer<double>;

inline Eigen::Map<const Vector> asVector(std::span<const double> values) {
    return {values.data(), std::ssize(values)};
}

/// Zeros for each column, then for the intercept, then up to a whole number of lanes, as the kernels expect.
inline Vector paddedZeros(std::size_t columns) {
    return Vector::Zero(roundedUp(columns + 1, widestLanes));
}

} // namespace cutpoint
