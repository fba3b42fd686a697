#pragma once

#include "core/numeric/moments.h"

namespace cutpoint {

/// A factored Hessian over some of the columns and the intercept.
class InverseHessian {
public:
    /// Vectors have an entry for every column of the matrix; `intercept` is the intercept's place after them.
    InverseHessian(Moments hessian, ColumnList columns, std::size_t intercept, const Poll& poll);

    /// Replaces a vector by the inverse times it, which is zero in the other columns.
    void solve(Vector& values) const;
    /// valuesᵀ·inverse·values
    double squaredLength(const Vector& values) const;

    double logDeterminant() const;
    std::size_t rank() const { return columns_.size() - factor_.dropped().size(); }

private:
    Vector centred(const Vector& values) const;

    ColumnList columns_;
    std::size_t intercept_;
    double total_;
    Vector means_;
    Cholesky factor_;
};

} // namespace cutpoint
