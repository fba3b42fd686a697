#include "core/figures/risk/odds_parts.h"

#include "core/base/text.h"
#include "core/experiment/keys.h"

#include <algorithm>
#include <cmath>

namespace cutpoint {
namespace {

QString groupsPhrase(const Inference& inference) {
    const QString groups = formatCount(inference.groups);
    const std::optional<double> degrees = inference.exact->sample->fewDegrees();
    if (!degrees)
        return Text::tr("allowing for %1 groups").arg(groups);
    if (*degrees == 0)
        return Text::tr("uninformative, as one of the %1 groups has most of the rows").arg(groups);
    const auto effective = static_cast<std::size_t>(*degrees) + 1;
    return effective == inference.groups
               ? Text::tr("allowing for only %1 groups").arg(groups)
               : Text::tr("allowing for %1 groups, worth %2 of equal size").arg(groups, formatCount(effective));
}

} // namespace

FigureKind oddsFigureKind(const QString& id, const QString& title, decltype(FigureKind::build) build) {
    return {.id = id,
            .title = title,
            .applies = hasLinearModel,
            .needs = Text::tr("Only logistic regression of two classes has odds ratios."),
            .build = build};
}

Figure noOddsFigure(const Inference& inference) {
    return {.message = inference.whyNone, .remedy = inference.remedy};
}

Remedy termsRemedy() {
    return {Text::tr("Units, splines, interactions…"), keys::featuresUnits};
}

Sheet::Cell oddsRatioCell(const OddsRatio& odds) {
    const double width = odds.interval.high - odds.interval.low;
    const int decimals = width > 0 ? static_cast<int>(std::clamp(std::ceil(1 - std::log10(width)), 2.0, 12.0)) : 2;
    const auto format = [&](double ratio) {
        if (std::isinf(ratio))
            return QString("∞");
        if (ratio >= 1e5)
            return QString::number(ratio, 'e', 1);
        return ratio < 0.01 || ratio >= 1000 ? formatNumber(ratio, 2)
                                             : formatFixed(ratio, std::min(decimals, ratio < 0.1 ? 4 : 12));
    };
    return estimateCell(odds.value, odds.interval, format);
}

Sheet::Cell vifCell(std::optional<double> vif) {
    return vif ? Sheet::Cell{*vif < 1000 ? formatFixed(vif, 2) : formatNumber(vif, 2), vif} : Sheet::Cell();
}

QString effectName(const Encoder& encoder, std::span<const int> inputs) {
    QStringList names;
    for (const int input : inputs)
        names << isolated(encoder.inputs[input].column);
    return names.join(" × ");
}

double roundedTo(double value, double distance) {
    const double digits = 2 - std::floor(std::log10(distance));
    const double scale = std::pow(10, std::abs(digits));
    return digits >= 0 ? std::round(value * scale) / scale : std::round(value / scale) * scale;
}

QString oddsRowsNote(const Inference& inference) {
    const QString used = Text::tr("%1 rows, %2 events").arg(formatCount(inference.rows), formatCount(inference.events));
    return inference.incomplete == 0
               ? used
               : Text::tr("%1 (%2 incomplete rows left out)").arg(used, formatCount(inference.incomplete));
}

QString oddsIntervalsNote(const Inference& inference) {
    QString intervals = Text::tr("95% intervals");
    if (inference.errors == Errors::Clustered)
        intervals = Text::tr("95% intervals, %1").arg(groupsPhrase(inference));
    else if (inference.errors == Errors::Profile)
        intervals = Text::tr("95% profile intervals");
    return inference.exact->sample->firth ? Text::tr("Firth's estimates, %1").arg(intervals) : intervals;
}

QString testsNote(const Inference& inference, const EffectTests& tests) {
    if (inference.errors == Errors::Clustered)
        return Text::tr("Wald's tests, %1").arg(groupsPhrase(inference));
    if (tests.kind() == EffectTests::Kind::PenalisedRatio)
        return Text::tr("Penalised likelihood-ratio tests");
    if (inference.exact->sample->firth)
        return Text::tr("Wald's tests of Firth's estimates");
    return tests.kind() == EffectTests::Kind::Wald ? Text::tr("Wald's tests") : Text::tr("Likelihood-ratio tests");
}

} // namespace cutpoint
