#pragma once

#include "core/numeric/product_kernels.h"
#include "core/numeric/vector.h"

namespace cutpoint {

/// Row-major, with rows and columns of zeros up to a whole number of strips.
class SquareMatrix {
    using RowMajor = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

public:
    SquareMatrix() = default;
    /// Of zeros.
    SquareMatrix(std::size_t size, const Poll& poll);

    std::size_t size() const { return size_; }
    std::size_t stride() const { return stride_; }
    auto cells() { return RowMajor::Map(cells_.data(), size_, size_, Eigen::OuterStride<>(stride_)); }
    auto cells() const { return RowMajor::Map(cells_.data(), size_, size_, Eigen::OuterStride<>(stride_)); }

    /// Adds sign·panelᵀ·panel to the upper triangle, from row and column `first`, a multiple of `stripWidth`.
    void addProducts(const RowPanel& panel, double sign, std::size_t first = 0);
    /// Copies the upper triangle to the lower.
    void mirror(const Poll& poll);

private:
    std::size_t size_ = 0;
    std::size_t stride_ = 0;
    Buffer<double> cells_;
};

/// Factors a positive semi-definite matrix as UᵀU, in column order. A column that those before it explain, to within
/// rounding, is dropped: solutions are zero there. Eigen's own factorisations can neither do that nor be stopped.
class Cholesky {
public:
    /// Reads the upper triangle. `noise` is each diagonal entry's uncertainty, where that is more than a double's.
    Cholesky(SquareMatrix matrix, const Poll& poll, const Vector& noise = {});

    const std::vector<std::size_t>& dropped() const { return dropped_; }
    double logDeterminant() const { return 2 * upper_.cells().diagonal().array().log().sum(); }

    /// A⁻¹b
    Vector solve(Vector b) const;
    /// bᵀA⁻¹b, for each column b.
    Vector squaredLengths(Eigen::MatrixXd b) const;
    /// U⁻¹
    Eigen::MatrixXd inverseFactor() const;

private:
    void factorRow(std::size_t row, double diagonal, const Vector& noise);
    double inheritedNoise(std::size_t column, const Vector& noise) const;

    SquareMatrix upper_; ///< a dropped column has a row of the identity
    std::vector<std::size_t> dropped_;
};

} // namespace cutpoint
