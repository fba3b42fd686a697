#include "core/families/linear/solvers/inverse_hessian.h"

namespace cutpoint {

InverseHessian::InverseHessian(Moments hessian, ColumnList columns, std::size_t intercept, const Poll& poll)
    : columns_(std::move(columns)), intercept_(intercept), total_(hessian.total), means_(std::move(hessian.means)),
      factor_(std::move(hessian.matrix), poll) {}

Vector InverseHessian::solve(const Vector& values) const {
    const Vector part = factor_.solve(values(columns_) - values[intercept_] * means_);
    Vector solution = paddedZeros(intercept_);
    solution(columns_) = part;
    solution[intercept_] = values[intercept_] / total_ - means_.dot(part);
    return solution;
}

Vector InverseHessian::squaredLengths(const Eigen::MatrixXd& values) const {
    const auto intercepts = values.row(intercept_);
    return factor_.squaredLengths(values(columns_, Eigen::all) - means_.lazyProduct(intercepts)) +
           intercepts.cwiseAbs2().transpose() / total_;
}

} // namespace cutpoint
