#include "core/solvers/step_size.h"

#include "core/base/random.h"
#include "core/numeric/algebra_kernels.h"
#include "core/numeric/row_kernels.h"
#include "core/numeric/row_pass.h"

#include <algorithm>
#include <numeric>

namespace cutpoint {
namespace {

/// The class-weighted mean of row·rowᵀ, times a direction.
Vector secondMomentTimes(const Objective& f, const Vector& direction) {
    const RowPass pass(f.x, f.poll);
    const Vector weights = f.basis.folded(direction);
    const std::size_t intercept = f.x.columns;
    std::vector<Vector> parts(pass.parts(), paddedZeros(f.x.columns));
    pass.run([&](std::size_t part, RowSpan chunk) {
        std::array<double, RowPass::mostChunkRows> values;
        dotRows(f.x, chunk, weights.data(), weights[intercept], values.data());
        for (std::size_t i = 0; i < chunk.size(); ++i)
            values[i] *= f.loss.classWeights[f.y[chunk[i]]];
        addRows(f.x, chunk, values.data(), parts[part].data());
        parts[part][intercept] += std::accumulate(values.begin(), values.begin() + chunk.size(), 0.0);
    });
    Vector product = paddedZeros(f.x.columns);
    for (const Vector& part : parts)
        addScaled(product, 1 / static_cast<double>(f.x.rows), part);
    for (std::size_t j = 0; j < intercept; ++j)
        product[j] = (product[j] - f.basis.centres[j] * product[intercept]) * f.basis.scales[j];
    return product;
}

} // namespace

/// Power iteration.
double largestCurvature(const Objective& f) {
    Random random(0);
    Vector direction = paddedZeros(f.x.columns);
    for (std::size_t j = 0; j <= f.x.columns; ++j)
        direction[j] = random.normal();
    double stretch = std::sqrt(dot(direction, direction));
    for (int round = 0; round < 8; ++round) {
        for (double& component : direction)
            component /= stretch;
        direction = secondMomentTimes(f, direction);
        stretch = std::sqrt(dot(direction, direction));
    }
    return steepestCurvature * std::max(stretch, 1.0);
}

} // namespace cutpoint
