#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

namespace cutpoint {

/// The first and second derivative of one row's loss, in the units of a GradientScale.
struct RowGradient {
    std::int32_t gradient;
    std::int32_t hessian;
};

/// Whole numbers, so that sums are exact in any order and one histogram can be subtracted from another. The count of
/// rows lies above the Hessian in its word, so that one vector addition adds all three.
struct alignas(16) GradientSums {
    std::int64_t gradient;
    std::int64_t hessianAndRows;

    GradientSums operator+(const GradientSums& other) const {
        return {gradient + other.gradient, hessianAndRows + other.hessianAndRows};
    }
    GradientSums operator-(const GradientSums& other) const {
        return {gradient - other.gradient, hessianAndRows - other.hessianAndRows};
    }
};

/// The finest units in which no sum of derivatives can overflow.
struct GradientScale {
    GradientScale(std::size_t rows, double maxGradient, double maxHessian)
        : rowShift(63 - static_cast<int>(std::bit_width(rows))), gradientUnit(std::ldexp(maxGradient, -30)),
          hessianUnit(std::ldexp(maxHessian, -std::min(30, 2 * rowShift - 64))) {}

    std::int64_t ofRows(std::size_t rows) const { return static_cast<std::int64_t>(rows) << rowShift; }
    std::size_t rowsIn(const GradientSums& sums) const { return sums.hessianAndRows >> rowShift; }
    std::int64_t hessianIn(const GradientSums& sums) const { return sums.hessianAndRows & (ofRows(1) - 1); }

    int rowShift;
    double gradientUnit;
    double hessianUnit;
};

} // namespace cutpoint
