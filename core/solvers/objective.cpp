#include "core/solvers/objective.h"

#include "core/numeric/row_kernels.h"
#include "core/solvers/feature_sum.h"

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

double leastSlopeOf(double position, double gradient, double l1) {
    return position == 0 ? softThreshold(gradient, l1) : gradient + std::copysign(l1, position);
}

} // namespace

MarginLoss lossOf(const ModelSettings& model, LabelSpan y) {
    MarginLoss loss = model.kind == ModelKind::Svm ? MarginLoss{.corner = 1, .sharpness = 1e15} : MarginLoss{};
    if (model.classWeight == ClassWeight::Balanced) {
        const auto rows = static_cast<double>(y.size());
        const auto positives = static_cast<double>(std::ranges::count(y, 1));
        loss.classWeights = {rows / (2 * std::max(rows - positives, 1.0)), rows / (2 * std::max(positives, 1.0))};
    }
    return loss;
}

Objective::Objective(const DesignMatrix& matrix, LabelSpan labels, const ModelSettings& model, Basis coordinates,
                     Poll check)
    : x(matrix), y(labels), loss(lossOf(model, labels)), basis(std::move(coordinates)), l1(paddedZeros(x.columns)),
      l2(l1), hinge(model.kind == ModelKind::Svm), hasL1(model.l1 > 0), penalised(model.isPenalised()),
      poll(std::move(check)) {
    for (std::size_t j = 0; j < x.columns; ++j) {
        l1[j] = model.l1 / basis.units[j];
        l2[j] = model.l2OrDefault() / basis.units[j] / basis.units[j];
    }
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
    at.gradient = sum.times(1 / static_cast<double>(x.rows), basis);
    for (std::size_t j = 0; j < x.columns; ++j)
        at.gradient[j] += l2[j] * at.position[j];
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
    double sum = 0;
    for (std::size_t j = 0; j <= x.columns; ++j)
        sum += l1[j] * std::abs(position[j]) + l2[j] / 2 * (position[j] * position[j]);
    return sum;
}

double Objective::leastSlope(const Iterate& at, std::size_t j) const {
    return leastSlopeOf(at.position[j], at.gradient[j], l1[j]);
}

double Objective::residual(const Iterate& at) const {
    double largest = 0;
    for (std::size_t j = 0; j <= x.columns; ++j)
        largest = std::max(largest, std::abs(leastSlope(at, j)));
    return largest;
}

double Objective::scaledResidual(const Iterate& at) const {
    const double interceptSlope = at.gradient[x.columns];
    double largest = std::abs(interceptSlope);
    for (std::size_t j = 0; j < x.columns; ++j) {
        const double slope = at.gradient[j] * basis.units[j] + basis.shifts[j] * interceptSlope;
        largest = std::max(largest, std::abs(leastSlopeOf(at.position[j], slope, l1[j] * basis.units[j])));
    }
    return largest;
}

Vector Objective::curvatures(const Iterate& at) const {
    Vector values(x.rows);
    RowPass(x, poll).run([&](std::size_t, RowSpan chunk) {
        lossCurvatures(loss, y.subspan(chunk[0], chunk.size()), &at.margins[chunk[0]], &values[chunk[0]]);
    });
    return values;
}

Vector Objective::rowNorms() const {
    Vector linear = paddedZeros(x.columns);
    Vector square = linear;
    double constant = 1;
    for (std::size_t j = 0; j < x.columns; ++j) {
        square[j] = basis.scales[j] * basis.scales[j];
        linear[j] = -2 * basis.centres[j] * square[j];
        constant += basis.centres[j] * basis.centres[j] * square[j];
    }
    Vector norms(x.rows);
    RowPass(x, poll).run([&](std::size_t, RowSpan chunk) {
        quadraticRows(x, chunk, linear.data(), square.data(), constant, &norms[chunk[0]]);
    });
    return norms;
}

} // namespace cutpoint
