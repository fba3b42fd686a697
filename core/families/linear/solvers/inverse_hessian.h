#pragma once

#include "core/numeric/moments.h"

namespace cutpoint {

/// A factored Hessian over some of the columns and the intercept.
class InverseHessian {
public:
    /// Vectors have an entry for every column of the matrix; `intercept` is the intercept's place after them.
    InverseHessian(Moments hessian, ColumnList columns, std::size_t intercept, const Poll& poll);

    /// The inverse times a vector, which is zero in the other columns.
    Vector solve(const Vector& values) const;
    /// vᵀ·inverse·v, for each column v.
    Vector squaredLengths(const Eigen::MatrixXd& values) const;

    double logDeterminant() const { return std::log(total_) + factor_.logDeterminant(); }
    std::size_t rank() const { return columns_.size() - factor_.dropped().size(); }

private:
    ColumnList columns_;
    std::size_t intercept_;
    double total_;
    Vector means_;
    Cholesky factor_;
};

} // namespace cutpoint
