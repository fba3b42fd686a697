#include "core/families/linear/solvers/feature_sum.h"

#include "core/numeric/row_kernels.h"

#include <numeric>
#include <utility>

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
        sums += share * part;
    const double total = std::exchange(sums[x_.columns], 0);
    return (sums - total * basis.centres).cwiseProduct(basis.scales);
}

} // namespace cutpoint
