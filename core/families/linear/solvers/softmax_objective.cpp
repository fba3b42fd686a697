#include "core/families/linear/solvers/softmax_objective.h"

#include "core/numeric/feature_sum.h"
#include "core/numeric/row_kernels.h"

#include <utility>

namespace cutpoint {
namespace {

/// The margins of consecutive rows: a column for each class.
auto marginsOf(auto& at, std::size_t rows, std::size_t classes, RowSpan chunk) {
    return Eigen::MatrixXd::Map(&at.margins[chunk[0]], chunk.size(), classes, Eigen::OuterStride<>(rows));
}

} // namespace

SoftmaxObjective::SoftmaxObjective(const DesignMatrix& matrix, const ClassIds& y, const LinearSettings& model,
                                   Basis coordinates, Poll check)
    : LinearObjective(matrix, model, std::move(coordinates), y.classCount(), std::move(check)),
      loss_(y, model.classWeight == ClassWeight::Balanced) {}

void SoftmaxObjective::pass(Iterate& at, bool withGradient) const {
    Vector weights(at.position.size());
    for (std::size_t k = 0; k < outputs; ++k)
        block(weights, k) = basis.folded(block(at.position, k));
    const RowPass pass(x, poll, outputs);
    std::vector<SoftmaxSums> losses(pass.parts());
    FeatureSum sum(x, pass, withGradient ? outputs : 0);
    at.margins.resize(withGradient ? (outputs + 1) * x.rows : 0);
    pass.run([&](std::size_t part, RowSpan chunk) {
        Eigen::MatrixXd values(chunk.size(), outputs);
        dotRows(x, chunk, outputs, {weights.data(), weights.size() / outputs}, {values.data(), chunk.size()});
        if (withGradient)
            marginsOf(at, x.rows, outputs, chunk) = values;
        losses[part] += loss_.toSlopes(chunk, {values.data(), chunk.size()},
                                       withGradient ? &at.margins[outputs * x.rows + chunk[0]] : nullptr);
        if (withGradient)
            sum.add(part, chunk, {values.data(), chunk.size()});
    });
    SoftmaxSums total;
    for (const SoftmaxSums& part : losses)
        total += part;
    const auto rows = static_cast<double>(x.rows);
    at.value = at.objective = total.loss / rows + penalty(at.position);
    at.noTrainingError = total.mistakes == 0;
    if (withGradient)
        at.gradient = sum.times(1 / rows, basis) + l2.cwiseProduct(at.position);
}

double SoftmaxObjective::lossSlope(const Iterate& from, const Iterate& to, double length) const {
    const RowPass pass(x, poll, outputs);
    Vector parts = Vector::Zero(pass.parts());
    pass.run([&](std::size_t part, RowSpan chunk) {
        const auto start = marginsOf(from, x.rows, outputs, chunk);
        const auto changes = marginsOf(to, x.rows, outputs, chunk) - start;
        Eigen::MatrixXd values = start + length * changes;
        toSlopes(chunk, values.data(), chunk.size());
        parts[part] += values.cwiseProduct(changes).sum();
    });
    return parts.sum() / static_cast<double>(x.rows);
}

void SoftmaxObjective::toSlopes(RowSpan rows, double* margins, std::size_t stride) const {
    loss_.toSlopes(rows, {margins, stride});
}

void SoftmaxObjective::chunkCurvatures(const Iterate& at, std::size_t output, RowSpan chunk, double* values) const {
    for (const Row row : chunk) {
        const double probability = std::exp(at.margins[output * x.rows + row] - at.margins[outputs * x.rows + row]);
        *values++ = rowWeight(row) * probability * (1 - probability);
    }
}

} // namespace cutpoint
