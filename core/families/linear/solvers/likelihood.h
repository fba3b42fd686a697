#pragma once

#include "core/base/job.h"
#include "core/families/linear/solvers/objective.h"
#include "core/metrics/uncertainty.h"
#include "core/numeric/linear_model.h"

namespace cutpoint {

/// Each row is a quantity to report: a linear combination of the weights and, last, the intercept.
using Contrasts = Eigen::MatrixXd;

/// The likelihood of a logistic model around its optimum. The matrix, labels and job must outlive it.
class Likelihood {
public:
    Likelihood(const DesignMatrix& x, BinaryLabelSpan y, const LinearModel& optimum, const Job& job);

    double logValue() const { return -at_.objective * static_cast<double>(f_.x.rows); }

    /// False if Fisher's information is singular. There are no errors then.
    bool isRegular() const { return covariance_.size() > 0; }
    /// From now on, errors are the sandwich estimate (HC0) for these lists of rows, its variance times `correction`.
    void cluster(std::span<const Rows> clusters, double correction);

    Vector standardErrors(const Contrasts& contrasts) const;
    Eigen::MatrixXd covariance(const Contrasts& contrasts) const;

    // The optimum must be Firth's for these three, which use his penalised likelihood (Heinze and Schemper, 2002).

    /// The profile likelihood's interval and test for one contrast. `error` only sizes the first step.
    OddsRatio profile(const Vector& contrast, double error) const;
    /// The likelihood-ratio statistic against a model whose weights are all zero.
    double penalisedRatio() const;
    /// The same against the best model in which these contrasts are zero. Empty where that is too far out to compute.
    std::optional<double> penalisedRatio(const Contrasts& contrasts) const;

private:
    /// A contrast as a combination of the basis's coordinates.
    Vector inBasis(const Vector& contrast) const;
    /// The same for each row, as a column.
    Eigen::MatrixXd allInBasis(const Contrasts& contrasts) const;

    Objective f_;
    Iterate at_;
    Eigen::MatrixXd covariance_; ///< of the coordinates
};

} // namespace cutpoint
