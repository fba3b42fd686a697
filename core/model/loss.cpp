#include "core/model/loss.h"

#include "core/base/text.h"
#include "core/numeric/loss_kernels.h"

#include <limits>

namespace cutpoint {
namespace {

/// Log or hinge loss of one class against the rest, summed by the vector kernel.
double marginLossSum(LossKind kind, std::span<const double> margins, BinaryLabelSpan labels,
                     std::array<double, 2> weights) {
    const bool hinge = kind == LossKind::Hinge;
    const MarginLoss loss{.corner = hinge ? 1.0 : 0.0, .classWeights = weights};
    std::array<double, maxLossRows> slopes;
    LossSums sums;
    for (std::size_t first = 0; first < labels.size(); first += maxLossRows)
        sums += sumLoss(loss, labels.subspan(first, std::min(maxLossRows, labels.size() - first)), &margins[first],
                        slopes.data());
    // The kernel splits log(1 + exp(−m)) into max(0, −m) and the rest.
    return hinge ? sums.hinge : sums.hinge + sums.smoothing;
}

double rowLoss(LossKind kind, const ScoreMatrix& raw, ScoreScale scale, std::size_t row, int truth) {
    const bool binary = raw.columns.size() == 1;
    const auto probability = [&](int id) {
        const double shown = shownScore(scale, raw.columns[binary ? 0 : id][row]);
        return binary && id == 0 ? 1 - shown : shown;
    };
    if (kind == LossKind::Log) // clipped as scikit-learn does
        return -std::log(std::max(probability(truth), std::numeric_limits<double>::epsilon()));
    double sum = 0;
    for (int id = binary ? 1 : 0; id < raw.classCount(); ++id) {
        if (kind == LossKind::Brier)
            sum += std::pow(probability(id) - (id == truth), 2);
        else
            sum += std::max(0.0, 1 - (id == truth ? 1 : -1) * raw.columns[id][row]);
    }
    return sum;
}

} // namespace

QString lossName(LossKind kind) {
    if (kind == LossKind::Brier)
        return Text::tr("Brier score");
    return kind == LossKind::Hinge ? Text::tr("Hinge loss") : Text::tr("Log loss");
}

std::vector<double> classWeights(const ClassIds& classes, ClassWeight weight) {
    return weight == ClassWeight::Balanced ? classes.balancedWeights() : std::vector<double>(classes.classCount(), 1);
}

double meanLoss(LossKind kind, const ScoreMatrix& raw, ScoreScale scale, const ClassIds& classes, ClassWeight weight) {
    const std::vector<double> weights = classWeights(classes, weight);
    const auto rows = static_cast<double>(classes.size());
    const bool ofMargins = kind == LossKind::Hinge || (kind == LossKind::Log && scale == ScoreScale::LogOdds);
    if (ofMargins && classes.classCount() == 2)
        return marginLossSum(kind, raw.binary(), classes.binary(), {weights[0], weights[1]}) / rows;
    double sum = 0;
    for (std::size_t row = 0; row < classes.size(); ++row)
        sum += weights[classes[row]] * rowLoss(kind, raw, scale, row, classes[row]);
    return sum / rows;
}

} // namespace cutpoint
