#include "core/families/linear/solvers/step_size.h"

#include "core/base/random.h"
#include "core/families/linear/solvers/feature_sum.h"
#include "core/numeric/row_kernels.h"

#include <algorithm>

namespace cutpoint {
namespace {

/// The class-weighted mean of row·rowᵀ, times a direction.
Vector secondMomentTimes(const Objective& f, const Vector& direction) {
    const RowPass pass(f.x, f.poll);
    const Vector weights = f.basis.folded(direction);
    FeatureSum sum(f.x, pass);
    pass.run([&](std::size_t part, RowSpan chunk) {
        RowPass::ChunkValues values;
        dotRows(f.x, chunk, weights.data(), weights[f.x.columns], values.data());
        for (std::size_t i = 0; i < chunk.size(); ++i)
            values[i] *= f.loss.classWeights[f.y[chunk[i]]];
        sum.add(part, chunk, values.data());
    });
    return sum.times(1 / static_cast<double>(f.x.rows), f.basis);
}

} // namespace

/// Power iteration.
double largestCurvature(const Objective& f) {
    Random random(0);
    Vector direction = paddedZeros(f.x.columns);
    for (std::size_t j = 0; j <= f.x.columns; ++j)
        direction[j] = random.normal();
    for (int round = 0; round < 8; ++round)
        direction = secondMomentTimes(f, direction.normalized());
    return steepestCurvature * std::max(direction.norm(), 1.0);
}

} // namespace cutpoint
