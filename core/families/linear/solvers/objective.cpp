#include "core/families/linear/solvers/objective.h"

#include "core/numeric/feature_sum.h"
#include "core/numeric/row_kernels.h"

#include <algorithm>

namespace cutpoint {
namespace {

static_assert(RowPass::maxChunkRows <= maxLossRows);

void setValues(const Objective& f, const std::vector<LossSums>& parts, Iterate& at) {
    LossSums sums;
    for (const LossSums& part : parts)
        sums += part;
    const auto rows = static_cast<double>(f.x.rows);
    const double sharp = sums.hinge / rows + f.penalty(at.position);
    at.value = sharp + sums.smoothing / rows;
    at.objective = f.hinge ? sharp : at.value;
    at.noTrainingError = sums.mistakes == 0;
}

} // namespace

MarginLoss lossOf(const LinearSettings& model, BinaryLabelSpan y) {
    MarginLoss loss = model.loss == Loss::Hinge ? MarginLoss{.corner = 1, .sharpness = 1e15} : MarginLoss{};
    if (model.classWeight == ClassWeight::Balanced) {
        const auto rows = static_cast<double>(y.size());
        const auto positives = static_cast<double>(std::ranges::count(y, 1));
        loss.classWeights = {rows / (2 * std::max(rows - positives, 1.0)), rows / (2 * std::max(positives, 1.0))};
    }
    return loss;
}

Objective::Objective(const DesignMatrix& matrix, BinaryLabelSpan labels, const LinearSettings& model, Basis coordinates,
                     Poll check)
    : LinearObjective(matrix, model, std::move(coordinates), 1, std::move(check)), y(labels),
      loss(lossOf(model, labels)), hinge(model.loss == Loss::Hinge) {}

void Objective::evaluate(Iterate& at) const {
    const RowPass pass(x, poll);
    const Vector weights = basis.folded(at.position);
    std::vector<LossSums> losses(pass.parts());
    FeatureSum sum(x, pass);
    at.margins.resize(x.rows);
    pass.run([&](std::size_t part, RowSpan chunk) {
        RowPass::ChunkValues slopes;
        double* margins = &at.margins[chunk[0]];
        dotRows(x, chunk, weights.data(), weights[x.columns], margins);
        losses[part] += sumLoss(loss, y.subspan(chunk[0], chunk.size()), margins, slopes.data());
        sum.add(part, chunk, slopes.data());
    });
    setValues(*this, losses, at);
    at.gradient = sum.times(1 / static_cast<double>(x.rows), basis) + l2.cwiseProduct(at.position);
}

void Objective::measure(Iterate& at) const {
    const RowPass pass(x, poll);
    const Vector weights = basis.folded(at.position);
    std::vector<LossSums> losses(pass.parts());
    pass.run([&](std::size_t part, RowSpan chunk) {
        RowPass::ChunkValues margins;
        dotRows(x, chunk, weights.data(), weights[x.columns], margins.data());
        losses[part] += sumLoss(loss, y.subspan(chunk[0], chunk.size()), margins.data(), margins.data());
    });
    setValues(*this, losses, at);
}

double Objective::lossSlope(const Iterate& from, const Iterate& to, double length) const {
    const RowPass pass(x, poll);
    Vector parts = Vector::Zero(pass.parts());
    pass.run([&](std::size_t part, RowSpan chunk) {
        const auto start = asVector(from.margins).segment(chunk[0], chunk.size());
        const auto changes = asVector(to.margins).segment(chunk[0], chunk.size()) - start;
        Eigen::Matrix<double, Eigen::Dynamic, 1, 0, RowPass::maxChunkRows> values = start + length * changes;
        lossSlopes(loss, y.subspan(chunk[0], chunk.size()), values.data(), values.data());
        parts[part] += values.dot(changes);
    });
    return parts.sum() / static_cast<double>(x.rows);
}

void Objective::toSlopes(RowSpan rows, double* margins, std::size_t) const {
    std::array<std::uint8_t, RowPass::maxChunkRows> labels;
    for (std::size_t i = 0; i < rows.size(); ++i)
        labels[i] = y[rows[i]];
    lossSlopes(loss, BinaryLabelSpan(labels).first(rows.size()), margins, margins);
}

void Objective::chunkCurvatures(const Iterate& at, std::size_t, RowSpan chunk, double* values) const {
    lossCurvatures(loss, y.subspan(chunk[0], chunk.size()), &at.margins[chunk[0]], values);
}

} // namespace cutpoint
