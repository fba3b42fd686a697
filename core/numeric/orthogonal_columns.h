#pragma once

#include "core/base/job.h"
#include "core/numeric/linear_model.h"
#include "core/numeric/vector.h"

namespace cutpoint {

/// A QR factorisation of a matrix's `exact` cells, by Gram-Schmidt. Sums of squares, as in a Hessian, lose a small
/// difference between two large columns even in doubles. Here that difference becomes a column of its own.
class OrthogonalColumns {
public:
    OrthogonalColumns(const DesignMatrix& x, const Job& job);

    /// The columns that the intercept and those before them explain, to the precision that R's glm asks for.
    const std::vector<std::size_t>& redundant() const { return redundant_; }
    /// Uncorrelated columns with the same span. A redundant one is all zeros.
    const DesignMatrix& matrix() const { return matrix_; }
    /// Takes the weights and, last, the intercept of `matrix` to those of the original features.
    const Eigen::MatrixXd& toOriginal() const { return toOriginal_; }
    LinearModel original(const LinearModel& model) const;
    /// The model of `matrix` that comes closest to these margins.
    LinearModel fitting(std::span<const double> margins) const;

private:
    std::vector<std::size_t> redundant_;
    DesignMatrix matrix_;
    Eigen::MatrixXd toOriginal_;
};

/// The weights and, last, the intercept.
Vector parametersOf(const LinearModel& model);

} // namespace cutpoint
