#include "core/optimise/differentiable.h"

#include <utility>

namespace cutpoint {
namespace {

Vector softThresholds(const Vector& values, const Vector& thresholds) {
    return values - values.cwiseMin(thresholds).cwiseMax(-thresholds);
}

} // namespace

Vector minNormSubgradient(const Vector& position, const Vector& gradient, const Vector& l1) {
    return (position.array() == 0)
        .select(softThresholds(gradient, l1), gradient + l1.cwiseProduct(position.cwiseSign()));
}

Differentiable::Differentiable(Vector lasso, Vector ridge, Poll check)
    : l1(std::move(lasso)), l2(std::move(ridge)), hasL1(l1.any()), penalised(hasL1 || l2.any()),
      poll(std::move(check)) {}

double Differentiable::lossSlope(const Iterate& from, const Iterate& to, double length) const {
    const Vector step = to.position - from.position;
    Iterate at{.position = from.position + length * step};
    evaluate(at);
    return (at.gradient - l2.cwiseProduct(at.position)).dot(step);
}

double Differentiable::penalty(const Vector& position) const {
    return l1.dot(position.cwiseAbs()) + l2.dot(position.cwiseAbs2()) / 2;
}

Vector Differentiable::shrunk(const Vector& position, double rate) const {
    return softThresholds(position, rate * l1);
}

Vector Differentiable::subgradient(const Iterate& at) const {
    return minNormSubgradient(at.position, at.gradient, l1);
}

double Differentiable::residual(const Iterate& at) const {
    return subgradient(at).lpNorm<Eigen::Infinity>();
}

} // namespace cutpoint
