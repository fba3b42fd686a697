#pragma once

#include "core/numeric/algebra_kernels.h"

namespace cutpoint {

/// Row-major, with rows and columns of zeros up to a whole number of strips.
class SquareMatrix {
public:
    SquareMatrix() = default;
    /// Of zeros.
    SquareMatrix(std::size_t size, const Poll& poll);

    std::size_t size() const { return size_; }
    std::size_t stride() const { return stride_; }
    double* operator[](std::size_t row) { return cells_.data() + row * stride_; }
    const double* operator[](std::size_t row) const { return cells_.data() + row * stride_; }

    /// Adds sign·panelᵀ·panel to the upper triangle, from row and column `first`, a multiple of `stripWidth`.
    void addProducts(const RowPanel& panel, double sign, std::size_t first = 0);
    /// Copies the upper triangle to the lower.
    void mirror(const Poll& poll);

private:
    std::size_t size_ = 0;
    std::size_t stride_ = 0;
    Vector cells_;
};

/// Factors a positive semi-definite matrix as UᵀU, in column order. A column that those before it explain, to within
/// rounding, is dropped: solutions are zero there.
class Cholesky {
public:
    /// Reads the upper triangle. `noise` is each diagonal entry's uncertainty, where that is more than a double's.
    Cholesky(SquareMatrix matrix, const Poll& poll, Vector noise = {});

    const std::vector<std::size_t>& dropped() const { return dropped_; }
    double logDeterminant() const;

    /// Replaces b by U⁻ᵀb, whose squared length is bᵀA⁻¹b.
    void whiten(std::span<double> b) const;
    /// Replaces b by A⁻¹b.
    void solve(std::span<double> b) const;

private:
    void factorRow(std::size_t row, double diagonal, const Vector& noise);
    double inheritedNoise(std::size_t column, const Vector& noise) const;
    void substituteBack(std::span<double> b) const;

    SquareMatrix upper_;
    Vector reciprocals_; ///< of the diagonal; 0 for a dropped column
    std::vector<std::size_t> dropped_;
};

} // namespace cutpoint
