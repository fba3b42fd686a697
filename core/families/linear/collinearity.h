#pragma once

#include "core/families/linear/exact_fit.h"

namespace cutpoint {

/// How far the terms of a fit, in the file's units, can be told from one another. The label has no part in it.
class Collinearity {
public:
    explicit Collinearity(const ExactFit& fit);

    /// The variance inflation factor of one term, 1 / (1 − R²) of its regression on the others; or the generalised one
    /// of several together (Fox and Monette, 1992). Empty where it is too large to compute, or the terms are too many.
    std::optional<double> vif(const std::vector<std::size_t>& terms) const;

private:
    Eigen::MatrixXd covariance_;
    Eigen::MatrixXd inverse_; ///< empty if the covariance is singular
};

} // namespace cutpoint
