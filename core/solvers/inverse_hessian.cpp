#include "core/solvers/inverse_hessian.h"

#include <algorithm>
#include <cmath>

namespace cutpoint {

InverseHessian::InverseHessian(Moments hessian, ColumnList columns, std::size_t intercept, const Poll& poll)
    : columns_(std::move(columns)), intercept_(intercept), total_(hessian.total), means_(std::move(hessian.means)),
      factor_(std::move(hessian.matrix), poll) {}

Vector InverseHessian::centred(const Vector& values) const {
    Vector part(columns_.size());
    for (std::size_t k = 0; k < columns_.size(); ++k)
        part[k] = values[columns_[k]] - means_[k] * values[intercept_];
    return part;
}

void InverseHessian::solve(Vector& values) const {
    Vector part = centred(values);
    factor_.solve(part);
    const double intercept = values[intercept_] / total_ - dot(means_, part);
    std::ranges::fill(values, 0);
    for (std::size_t k = 0; k < columns_.size(); ++k)
        values[columns_[k]] = part[k];
    values[intercept_] = intercept;
}

double InverseHessian::squaredLength(const Vector& values) const {
    Vector part = centred(values);
    factor_.whiten(part);
    return dot(part, part) + values[intercept_] * values[intercept_] / total_;
}

double InverseHessian::logDeterminant() const {
    return std::log(total_) + factor_.logDeterminant();
}

} // namespace cutpoint
