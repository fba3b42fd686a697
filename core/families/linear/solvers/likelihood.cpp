#include "core/families/linear/solvers/likelihood.h"

#include "core/families/linear/solvers/far_cells.h"
#include "core/families/linear/solvers/firth.h"
#include "core/families/linear/solvers/hessian.h"
#include "core/metrics/distributions.h"
#include "core/numeric/parallel.h"
#include "core/numeric/row_pass.h"

#include <algorithm>
#include <limits>
#include <memory>

namespace cutpoint {
namespace {

/// The gradient of the log-likelihood of some rows.
Vector scoreOf(const Objective& f, const Iterate& at, RowSpan rows) {
    Vector sums = paddedZeros(f.x.columns);
    double total = 0;
    for (const Row row : rows) {
        const double residual = f.y[row] - 1 / (1 + std::exp(-at.margins[row]));
        forEachCell(f.x, row, [&](std::size_t j, double cell) { sums[j] += residual * cell; });
        total += residual;
    }
    return (sums - total * f.basis.centres).cwiseProduct(f.basis.scales);
}

/// Firth's objective with one contrast held at some distance from its estimate, and the rest at their best.
class Profile {
public:
    Profile(const Objective& f, const Vector& optimum, const Vector& held) : f_(f), held_(held) {
        const FirthDescent best(f, optimum, held);
        least_ = best.point().value;
        position_ = optimum;
        tangent_ = best.tangents();
    }

    /// Returns the root of the likelihood-ratio statistic there; infinity where it is too far out to compute.
    double moveTo(double distance) {
        FirthDescent descent(f_, position_ + (distance - distance_) * tangent_, held_);
        if (!descent.isRegular())
            return HUGE_VAL;
        descent.converge();
        const auto rows = static_cast<double>(f_.x.rows);
        const double root = std::sqrt(2 * rows * std::max(descent.point().value - least_, 0.0));
        distance_ = distance;
        position_ = descent.point().position;
        tangent_ = descent.tangents();
        slope_ = rows * descent.point().gradient.dot(tangent_) / root;
        return root;
    }

    /// The distance at which the root reaches `level`, by Newton's method within a bracket.
    double distanceOf(double level, double guess) {
        double inside = 0;
        double outside = HUGE_VAL;
        for (int round = 0; round < 60; ++round) {
            const double root = moveTo(guess);
            if (std::abs(root - level) < 1e-5 || std::abs(outside - inside) < 1e-6 * std::abs(inside))
                break;
            (root < level ? inside : outside) = guess;
            const double limit = std::isfinite(outside) ? outside : 3 * inside;
            const double next = guess + (level - root) / slope_;
            guess = (next - inside) * (limit - next) > 0 ? next : (inside + limit) / 2;
        }
        return guess;
    }

private:
    const Objective& f_;
    const Vector& held_;
    double least_ = 0;
    double distance_ = 0;
    Vector position_;
    Vector tangent_;
    double slope_ = 0; ///< of the root, with respect to the distance
};

} // namespace

Likelihood::Likelihood(const DesignMatrix& x, BinaryLabelSpan y, const LinearModel& optimum, const Job& job)
    : f_(x, y, {}, bulkBasis(x, y, [&job] { job.checkpoint(); }), [&job] { job.checkpoint(); }),
      at_{.position = f_.basis.coordinatesOf(optimum.weights, optimum.intercept)} {
    f_.evaluate(at_);
    const WeightedRows rows = meanWeights(f_.curvatures(at_));
    const InverseHessian inverse(momentsOf(x, rows, allColumns(x), f_.basis.centres, f_.basis.scales, f_.poll),
                                 allColumns(x), x.columns, f_.poll);
    if (rows.empty() || inverse.rank() < x.columns)
        return;
    const Eigen::Index size = at_.position.size();
    covariance_.resize(size, size);
    parallelFor(size, [&](std::size_t k) {
        f_.poll();
        covariance_.col(k) = inverse.solve(Vector::Unit(size, k)) / static_cast<double>(x.rows);
    });
}

void Likelihood::cluster(std::span<const Rows> clusters, double correction) {
    constexpr std::size_t batchSize = 256;
    Eigen::MatrixXd meat = Eigen::MatrixXd::Zero(covariance_.rows(), covariance_.cols());
    for (std::size_t first = 0; first < clusters.size(); first += batchSize) {
        f_.poll();
        Eigen::MatrixXd scores(meat.rows(), std::min(batchSize, clusters.size() - first));
        for (Eigen::Index k = 0; k < scores.cols(); ++k)
            scores.col(k) = scoreOf(f_, at_, clusters[first + k]);
        meat += scores * scores.transpose();
    }
    covariance_ = correction * covariance_ * meat * covariance_;
}

Vector Likelihood::standardErrors(const Contrasts& contrasts) const {
    // Each contrast is taken at size 1, since the squares of extreme units would overflow.
    const Vector sizes = contrasts.cwiseAbs().rowwise().maxCoeff().cwiseMax(std::numeric_limits<double>::min());
    const Eigen::MatrixXd columns = allInBasis(contrasts.array().colwise() / sizes.array());
    Vector variances(contrasts.rows());
    parallelFor(contrasts.rows(), [&](std::size_t k) {
        f_.poll();
        variances[k] = columns.col(k).dot(covariance_ * columns.col(k));
    });
    return variances.cwiseSqrt().cwiseProduct(sizes);
}

Eigen::MatrixXd Likelihood::covariance(const Contrasts& contrasts) const {
    const Eigen::MatrixXd columns = allInBasis(contrasts);
    return columns.transpose() * covariance_ * columns;
}

OddsRatio Likelihood::profile(const Vector& contrast, double error) const {
    const Vector held = inBasis(contrast);
    const double estimate = held.dot(at_.position);
    Profile profile(f_, at_.position, held);
    const double below = Profile(profile).distanceOf(z95, -z95 * error);
    const double above = Profile(profile).distanceOf(z95, z95 * error);
    // Zero may be many errors away, and each stage gives the next a good start.
    const int stages = static_cast<int>(std::clamp(std::abs(estimate / error), 1.0, 6.0));
    double root = 0;
    for (int stage = 1; stage <= stages; ++stage)
        root = profile.moveTo(-estimate * stage / stages);
    return {std::exp(estimate),
            {std::exp(estimate + below), std::exp(estimate + above)},
            std::copysign(root, estimate),
            normalP(root)};
}

double Likelihood::penalisedRatio() const {
    // Where all rows have one probability, the prior adds half a row to each class for each parameter.
    const auto rows = static_cast<double>(f_.x.rows);
    const auto events = static_cast<double>(std::ranges::count(f_.y, 1));
    const double extra = static_cast<double>(f_.x.columns + 1) / 2;
    Vector null = paddedZeros(f_.x.columns);
    null[f_.x.columns] = std::log((events + extra) / (rows - events + extra));
    return 2 * rows * (FirthDescent(f_, null).point().value - FirthDescent(f_, at_.position).point().value);
}

std::optional<double> Likelihood::penalisedRatio(const Contrasts& contrasts) const {
    // Zero may be many errors away, and each stage gives the next a good start.
    constexpr int stages = 4;
    const Eigen::MatrixXd held = allInBasis(contrasts).colwise().normalized();
    const Vector stride = held.transpose() * at_.position / stages;
    auto descent = std::make_unique<FirthDescent>(f_, at_.position, held);
    const double least = descent->point().value;
    for (int stage = 0; stage < stages; ++stage) {
        descent = std::make_unique<FirthDescent>(f_, descent->point().position - descent->tangents() * stride, held);
        if (!descent->isRegular())
            return std::nullopt;
        descent->converge();
    }
    return 2 * static_cast<double>(f_.x.rows) * (descent->point().value - least);
}

Vector Likelihood::inBasis(const Vector& contrast) const {
    const std::size_t intercept = f_.x.columns;
    Vector values = paddedZeros(intercept);
    values.head(intercept + 1) = contrast;
    return (values - contrast[intercept] * f_.basis.shifts).cwiseQuotient(f_.basis.units);
}

Eigen::MatrixXd Likelihood::allInBasis(const Contrasts& contrasts) const {
    Eigen::MatrixXd columns(at_.position.size(), contrasts.rows());
    for (Eigen::Index k = 0; k < contrasts.rows(); ++k)
        columns.col(k) = inBasis(contrasts.row(k));
    return columns;
}

} // namespace cutpoint
