#pragma once

#include "core/base/buffer.h"

namespace cutpoint {

/// The knots of a natural cubic spline, as R's `ns` places them: at both ends, and at evenly spaced quantiles between.
/// Knots that coincide count once, so there may be fewer than `degreesOfFreedom` + 1. NaN is missing.
std::vector<double> splineKnots(const Buffer<double>& values, int degreesOfFreedom);

/// One column of R's `ns`: a piecewise cubic that is 0 at the first knot, and straight beyond both ends.
class SplineBasisFunction {
public:
    /// There are three or more rising knots, and one function fewer. `number` counts them from 1.
    SplineBasisFunction(std::span<const double> knots, int number);

    double operator()(double x) const;

private:
    std::vector<double> knots_;        ///< with each end four times
    std::vector<double> coefficients_; ///< of the cubic B-splines
};

} // namespace cutpoint
