#pragma once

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

    /// From the inverse of Fisher's information. Empty if that is singular. With `clusters`, which lists the rows of
    /// each, they are the sandwich estimate (HC0), not yet corrected for the number of clusters.
    Vector standardErrors(const Contrasts& contrasts, std::span<const Rows> clusters = {}) const;

    // The optimum must be Firth's for these two, which use his penalised likelihood (Heinze and Schemper, 2002).

    /// The profile likelihood's interval and test for one contrast. `error` only sizes the first step.
    OddsRatio profile(const Vector& contrast, double error) const;
    /// The likelihood-ratio statistic against a model whose weights are all zero.
    double penalisedRatio() const;

private:
    /// A contrast as a combination of the basis's coordinates.
    Vector inBasis(const Vector& contrast) const;

    Objective f_;
    Iterate at_;
};

/// The chance that a chi-squared variable exceeds `statistic`.
double chiSquaredTail(double statistic, std::size_t degrees);

} // namespace cutpoint
