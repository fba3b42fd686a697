#include "core/numeric/feature_sum.h"

#include "core/numeric/row_kernels.h"

#include <numeric>
#include <utility>

namespace cutpoint {

FeatureSum::FeatureSum(const DesignMatrix& x, const RowPass& pass, std::size_t outputs)
    : x_(x), outputs_(outputs), width_(paddedZeros(x.columns).size()),
      parts_(pass.parts(), Vector::Zero(outputs * width_)) {}

void FeatureSum::add(std::size_t part, RowSpan chunk, const double* factors) {
    addRows(x_, chunk, factors, parts_[part].data());
    parts_[part][x_.columns] += std::reduce(factors, factors + chunk.size());
}

void FeatureSum::add(std::size_t part, RowSpan chunk, Strided<const double> factors) {
    const Strided<double> sums{parts_[part].data(), width_};
    addRows(x_, chunk, outputs_, factors, sums);
    for (std::size_t k = 0; k < outputs_; ++k)
        sums[k][x_.columns] += std::reduce(factors[k], factors[k] + chunk.size());
}

Vector FeatureSum::times(double share, const Basis& basis) const {
    Vector sums = Vector::Zero(outputs_ * width_);
    for (const Vector& part : parts_)
        sums += share * part;
    for (std::size_t k = 0; k < outputs_; ++k) {
        auto own = sums.segment(k * width_, width_);
        const double total = std::exchange(own[x_.columns], 0);
        own = (own - total * basis.centres).cwiseProduct(basis.scales);
    }
    return sums;
}

} // namespace cutpoint
