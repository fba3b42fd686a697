#pragma once

#include "core/numeric/basis.h"
#include "core/numeric/row_pass.h"

namespace cutpoint {

/// Σ factor·row over a pass, for each output, with the rows as a basis sees them. The intercept's place gets the sum of
/// the factors.
class FeatureSum {
public:
    FeatureSum(const DesignMatrix& x, const RowPass& pass, std::size_t outputs = 1);

    /// For a single output.
    void add(std::size_t part, RowSpan chunk, const double* factors);
    void add(std::size_t part, RowSpan chunk, Strided<const double> factors);
    Vector times(double share, const Basis& basis) const;

private:
    const DesignMatrix& x_;
    std::size_t outputs_;
    std::size_t width_; ///< of one output's sums
    std::vector<Vector> parts_;
};

} // namespace cutpoint
