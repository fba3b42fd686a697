#pragma once

#include "core/families/linear/solvers/basis.h"
#include "core/numeric/row_pass.h"

namespace cutpoint {

/// Σ factor·row over a pass, with the rows as a basis sees them. The intercept's place gets the sum of the factors.
class FeatureSum {
public:
    FeatureSum(const DesignMatrix& x, const RowPass& pass);

    void add(std::size_t part, RowSpan chunk, const double* factors);
    Vector times(double share, const Basis& basis) const;

private:
    const DesignMatrix& x_;
    std::vector<Vector> parts_;
};

} // namespace cutpoint
