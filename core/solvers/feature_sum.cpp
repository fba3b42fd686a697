#include "core/solvers/feature_sum.h"

#include "core/numeric/algebra_kernels.h"
#include "core/numeric/row_kernels.h"

#include <numeric>

namespace cutpoint {

FeatureSum::FeatureSum(const DesignMatrix& x, const RowPass& pass)
    : x_(x), parts_(pass.parts(), paddedZeros(x.columns)) {}

void FeatureSum::add(std::size_t part, RowSpan chunk, const double* factors) {
    addRows(x_, chunk, factors, parts_[part].data());
    parts_[part][x_.columns] += std::reduce(factors, factors + chunk.size());
}

Vector FeatureSum::times(double share, const Basis& basis) const {
    Vector sums = paddedZeros(x_.columns);
    for (const Vector& part : parts_)
        addScaled(sums, share, part);
    for (std::size_t j = 0; j < x_.columns; ++j)
        sums[j] = (sums[j] - basis.centres[j] * sums[x_.columns]) * basis.scales[j];
    return sums;
}

} // namespace cutpoint
