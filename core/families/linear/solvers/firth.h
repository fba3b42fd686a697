#pragma once

#include "core/families/linear/solvers/inverse_hessian.h"
#include "core/families/linear/solvers/objective.h"
#include "core/optimise/secant_memory.h"

namespace cutpoint {

/// Descends to a local minimum of the mean loss less log|information| / 2n (Firth, 1993), which is finite even for
/// separated classes. The value and gradient of its point include that term.
class FirthDescent {
public:
    /// The product of each column of `held` with the position stays as it is at the start.
    FirthDescent(const Objective& f, Vector start, Eigen::MatrixXd held = {});

    /// One quasi-Newton step. Returns false if it finds none that helps.
    bool step();
    /// Steps until the log-likelihood is within rounding of its maximum.
    void converge();

    const Iterate& point() const { return at_; }
    /// False at a point so far out that the information has become singular, where the value means nothing.
    bool isRegular() const { return rank_ == columns_.size(); }
    double maxLeverage() const;
    /// How the best position moves as each held product grows by 1: a column for each.
    Eigen::MatrixXd tangents() const;

private:
    InverseHessian inverseOf(const RowValues& curvatures) const;
    Eigen::MatrixXd tangentsFor(const InverseHessian& inverse) const;
    RowValues dampedCurvatures() const;
    Eigen::MatrixXd featuresOf(RowSpan rows) const;
    InverseHessian addPrior(Iterate& at) const;
    void addPriorGradient(Iterate& at, const InverseHessian& inverse);
    double freeResidual(const Iterate& at) const;

    const Objective& f_;
    Iterate at_;
    Eigen::MatrixXd held_;
    ColumnList columns_;
    RowValues leverages_;
    std::size_t rank_ = 0;
    SecantMemory memory_{100};
};

} // namespace cutpoint
