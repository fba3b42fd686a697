#include "core/families/linear/solvers/objective.h"

#include "core/families/linear/solvers/feature_sum.h"
#include "core/numeric/row_kernels.h"

#include <algorithm>

namespace cutpoint {
namespace {

static_assert(RowPass::mostChunkRows <= mostLossRows);

void setValues(const Objective& f, const std::vector<LossSums>& parts, Iterate& at) {
    LossSums sums;
    for (const LossSums& part : parts)
        sums += part;
    const auto rows = static_cast<double>(f.x.rows);
    const double sharp = sums.hinge / rows + f.penalty(at.position);
    at.value = sharp + sums.rounding / rows;
    at.objective = f.hinge ? sharp : at.value;
    at.faultless = sums.mistakes == 0;
}

Vector softThresholds(const Vector& values, const Vector& thresholds) {
    return values - values.cwiseMin(thresholds).cwiseMax(-thresholds);
}

Vector leastSlopesOf(const Vector& position, const Vector& gradient, const Vector& l1) {
    return (position.array() == 0)
        .select(softThresholds(gradient, l1), gradient + l1.cwiseProduct(position.cwiseSign()));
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
    : x(matrix), y(labels), loss(lossOf(model, labels)), basis(std::move(coordinates)),
      l1(model.l1 / basis.units.array()), l2(model.l2 / basis.units.array() / basis.units.array()),
      hinge(model.loss == Loss::Hinge), hasL1(model.l1 > 0), penalised(model.isPenalised()), poll(std::move(check)) {
    l1[x.columns] = l2[x.columns] = 0;
}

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

double Objective::penalty(const Vector& position) const {
    return l1.dot(position.cwiseAbs()) + l2.dot(position.cwiseAbs2()) / 2;
}

Vector Objective::shrunk(const Vector& position, double rate) const {
    return softThresholds(position, rate * l1);
}

Vector Objective::leastSlopes(const Iterate& at) const {
    return leastSlopesOf(at.position, at.gradient, l1);
}

double Objective::residual(const Iterate& at) const {
    return leastSlopes(at).lpNorm<Eigen::Infinity>();
}

double Objective::scaledResidual(const Iterate& at) const {
    const Vector gradient = at.gradient.cwiseProduct(basis.units) + at.gradient[x.columns] * basis.shifts;
    return leastSlopesOf(at.position, gradient, l1.cwiseProduct(basis.units)).lpNorm<Eigen::Infinity>();
}

RowValues Objective::curvatures(const Iterate& at) const {
    RowValues values(x.rows);
    RowPass(x, poll).run([&](std::size_t, RowSpan chunk) {
        lossCurvatures(loss, y.subspan(chunk[0], chunk.size()), &at.margins[chunk[0]], &values[chunk[0]]);
    });
    return values;
}

RowValues Objective::rowNorms() const {
    const Vector square = basis.scales.cwiseAbs2();
    const Vector linear = -2 * basis.centres.cwiseProduct(square);
    const double constant = basis.centres.cwiseAbs2().dot(square);
    RowValues norms(x.rows);
    RowPass(x, poll).run([&](std::size_t, RowSpan chunk) {
        quadraticRows(x, chunk, linear.data(), square.data(), constant, &norms[chunk[0]]);
    });
    return norms;
}

} // namespace cutpoint
