#include "core/families/linear/solvers/linear_objective.h"

#include "core/base/random.h"
#include "core/numeric/feature_sum.h"
#include "core/numeric/row_kernels.h"

#include <algorithm>
#include <utility>

namespace cutpoint {
namespace {

/// The penalties of one output, repeated for each. Intercepts have none.
Vector forEachOutput(Vector penalties, const Basis& basis, std::size_t outputs) {
    penalties[basis.columns] = 0;
    return penalties.replicate(static_cast<Eigen::Index>(outputs), 1);
}

} // namespace

LinearObjective::LinearObjective(const DesignMatrix& matrix, const LinearSettings& model, Basis coordinates,
                                 std::size_t outputCount, Poll check)
    : Differentiable(
          forEachOutput(model.l1 / coordinates.units.array(), coordinates, outputCount),
          forEachOutput(model.l2 / coordinates.units.array() / coordinates.units.array(), coordinates, outputCount),
          std::move(check)),
      x(matrix), basis(std::move(coordinates)), outputs(outputCount) {}

double LinearObjective::scaledResidual(const Iterate& at) const {
    double largest = 0;
    for (std::size_t k = 0; k < outputs; ++k) {
        const auto own = block(at.gradient, k);
        const Vector gradient = own.cwiseProduct(basis.units) + own[x.columns] * basis.shifts;
        const Vector least =
            minNormSubgradient(block(at.position, k), gradient, block(l1, k).cwiseProduct(basis.units));
        largest = std::max(largest, least.lpNorm<Eigen::Infinity>());
    }
    return largest;
}

RowValues LinearObjective::curvatures(const Iterate& at, std::size_t output) const {
    RowValues values(x.rows);
    RowPass(x, poll).run([&](std::size_t, RowSpan chunk) { chunkCurvatures(at, output, chunk, &values[chunk[0]]); });
    return values;
}

RowValues LinearObjective::rowNorms() const {
    const Vector square = basis.scales.cwiseAbs2();
    const Vector linear = -2 * basis.centres.cwiseProduct(square);
    const double constant = basis.centres.cwiseAbs2().dot(square);
    RowValues norms(x.rows);
    RowPass(x, poll).run([&](std::size_t, RowSpan chunk) {
        quadraticRows(x, chunk, linear.data(), square.data(), constant, &norms[chunk[0]]);
    });
    return norms;
}

/// The class-weighted mean of row·rowᵀ, times a direction.
Vector LinearObjective::secondMomentTimes(const Vector& direction) const {
    const RowPass pass(x, poll);
    const Vector weights = basis.folded(direction);
    FeatureSum sum(x, pass);
    pass.run([&](std::size_t part, RowSpan chunk) {
        RowPass::ChunkValues values;
        dotRows(x, chunk, weights.data(), weights[x.columns], values.data());
        for (std::size_t i = 0; i < chunk.size(); ++i)
            values[i] *= rowWeight(chunk[i]);
        sum.add(part, chunk, values.data());
    });
    return sum.times(1 / static_cast<double>(x.rows), basis);
}

/// By power iteration.
double LinearObjective::lipschitzConstant() const {
    Random random(0);
    Vector direction = paddedZeros(x.columns);
    for (std::size_t j = 0; j <= x.columns; ++j)
        direction[j] = random.normal();
    for (int round = 0; round < 8; ++round)
        direction = secondMomentTimes(direction.normalized());
    return curvatureBound() * std::max(direction.norm(), 1.0);
}

} // namespace cutpoint
