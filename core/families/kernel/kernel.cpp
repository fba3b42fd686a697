#include "core/families/kernel/kernel.h"

#include "core/families/kernel/svm_kernels.h"

#include <algorithm>
#include <cmath>

namespace cutpoint {

KernelMatrix::KernelMatrix(const Kernel& kernel, FloatMatrix rows)
    : kernel_(kernel), rows_(std::move(rows)), norms_(squaredNorms(rows_.view())), packed_(rows_.view()) {}

double KernelMatrix::largestValue() const {
    return kernel_.kind == Kernel::Kind::Rbf ? 1
                                             : std::pow(kernel_.gamma * std::ranges::max(norms_) + 1, kernel_.degree);
}

void KernelMatrix::fill(FloatRows others, std::span<const float> norms, std::size_t first,
                        MatrixView<float> values) const {
    // Beyond this, rounding in ‖a‖² + ‖b‖² − 2a·b would reach the kernel's fourth digit.
    constexpr float largestSafeExponent = 250;
    const auto gamma = static_cast<float>(kernel_.gamma);
    packed_.dot(others, first, values);
    for (std::size_t other = 0; other < others.rows; ++other) {
        const std::span row(values.row(other), values.columns);
        if (kernel_.kind == Kernel::Kind::Polynomial) {
            productsToPowers(row, gamma, kernel_.degree);
            continue;
        }
        if (gamma * norms[other] <= largestSafeExponent)
            productsToDistances(row, norms[other], norms_.data() + first);
        else
            for (std::size_t j = 0; j < row.size(); ++j)
                row[j] = squaredDistance(others.row(other), rows().row(first + j), others.columns);
        distancesToGaussians(row, gamma);
    }
}

} // namespace cutpoint
