#include "core/base/text.h"
#include "core/experiment/keys.h"
#include "core/figures/kinds.h"
#include "core/figures/many_classes.h"
#include "core/metrics/usefulness.h"

#include <algorithm>

// Accuracy against coverage, as the least confident rows are left undecided.

namespace cutpoint {
namespace {

/// The share of rows decided across, and the accuracy among those up.
std::optional<QPointF> coverageOf(const Confusion& rightOrWrong) {
    const std::optional<double> accuracy = valueOf(Metric::Precision, rightOrWrong);
    return accuracy ? std::optional(QPointF(*shareCalled(rightOrWrong), *accuracy)) : std::nullopt;
}

Figure buildCoverage(const View& view, const Options&, const Job&) {
    const ScoreScale scale = view.run->scale();
    if (!showsProbability(scale))
        return marginsRefused();

    const ScoredRowsPtr rows = shownRows(view);
    const auto table = std::make_shared<const ThresholdTable>(confidenceTable(*rows->many, scale));
    const std::vector<OperatingPoint> curve = table->curve();
    Line line;
    Range heights{1, 1};
    for (const OperatingPoint& point : curve)
        heights.include(line.points.emplace_back(*coverageOf(point.counts)).y());
    heights.include(0.95);

    Figure figure{.x = shareAxis(Text::tr("Rows decided")),
                  .y = axisOver(Text::tr("Accuracy"), heights, Axis::Format::Percent),
                  .layers = {line}};
    figure.overlay = [table, inForce = rows->confidences != nullptr](const Cursor& cursor) {
        const std::optional<QPointF> point = coverageOf(table->at(inForce ? cursor.threshold : Threshold(0)));
        if (!point)
            return Overlay{Layers(), Text::tr("No row is decided")};
        return Overlay{
            Layers{Dots{.points = {*point}, .shape = Dots::Shape::Handle}},
            inForce ? Text::tr("%1 right, of the %2 decided").arg(formatPercent(point->y()), formatPercent(point->x()))
                    : Text::tr("%1 right with every row decided").arg(formatPercent(point->y()))};
    };
    figure.pointer = Figure::Pointer::Drag;
    figure.respond = [curve, scale](const Gesture& gesture, const Cursor&) -> Action {
        const auto* drag = std::get_if<Drag>(&gesture);
        if (!drag)
            return {};
        const auto gap = [&](const OperatingPoint& point) {
            return std::abs(*shareCalled(point.counts) - drag->at.x());
        };
        return SetField{keys::thresholdConfidence, shownScore(scale, std::ranges::min(curve, {}, gap).raw)};
    };
    return figure;
}

} // namespace

FigureKind coverageKind() {
    return manyClassKind("confidence", Text::tr("Accuracy by confidence"), buildCoverage);
}

} // namespace cutpoint
