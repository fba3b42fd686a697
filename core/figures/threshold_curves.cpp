#include "core/figures/threshold_curves.h"

#include "core/base/text.h"
#include "core/experiment/keys.h"
#include "core/figures/kinds.h"
#include "core/figures/many_classes.h"
#include "core/figures/parts.h"
#include "core/figures/pins.h"
#include "core/figures/use/cost.h"
#include "core/metrics/usefulness.h"

#include <algorithm>

// Curves over the range of the threshold: metrics, cost, net benefit and calibration.

namespace cutpoint {
namespace {

struct ThresholdStep {
    double threshold = 0;
    Confusion counts;
};
using ThresholdSteps = std::vector<ThresholdStep>;

/// Evenly spaced thresholds, with more where the scores crowd, in rising order.
ThresholdSteps stepsAlong(const ThresholdTable& scores) {
    constexpr std::size_t count = 201;
    const Range range = shownRange(scores);
    std::vector<double> thresholds = range.steps(count);
    for (const OperatingPoint& point : scores.curve(count))
        if (const double shown = shownScore(scores.scale(), point.raw); range.contains(shown))
            thresholds.push_back(shown);
    std::ranges::sort(thresholds);
    ThresholdSteps steps;
    for (const double threshold : thresholds)
        steps.push_back({threshold, scores.at(threshold)});
    return steps;
}

/// The steps at which a value is defined.
template <class Value>
QList<QPointF> traceSteps(const ThresholdSteps& steps, const Value& value) {
    QList<QPointF> points;
    for (const ThresholdStep& step : steps)
        if (const std::optional<double> y = value(step))
            points.append({step.threshold, *y});
    return points;
}

/// A figure whose x axis is the threshold, which a drag sets.
Figure overThresholds(const ThresholdTable& scores, const Axis& y) {
    const Range range = shownRange(scores);
    Figure figure{.x = axisOver(Text::tr("Threshold (%1)").arg(scoreName(scores.scale()).toLower()), range), .y = y};
    figure.pointer = Figure::Pointer::Drag;
    figure.respond = [range](const Gesture& gesture, const Cursor&) -> Action {
        if (const auto* drag = std::get_if<Drag>(&gesture))
            return SetThreshold{std::clamp(drag->at.x(), range.min, range.max)};
        return {};
    };
    return figure;
}

void addDot(Layers& layers, double x, std::optional<double> y, Ink ink, Dots::Shape shape = Dots::Shape::Dot) {
    if (y)
        layers.emplace_back(Dots{{}, ink, {{x, *y}}, shape});
}

Figure buildThresholds(const View& view, const Options& options, const Job&) {
    const ScoredRowsPtr rows = shownRows(view);
    const ThresholdSteps steps = stepsAlong(rows->thresholds);
    Figure figure = overThresholds(rows->thresholds, shareAxis({}));
    std::vector<std::pair<Metric, Ink>> drawn;
    for (const MetricInfo& metric : metricInfos()) {
        if (!options["metrics"].split(',').contains(metric.key))
            continue;
        const Ink ink = drawn.emplace_back(metric.metric, unpinnedInk(view, drawn.size())).second;
        const auto value = [&](const ThresholdStep& step) { return valueOf(metric.metric, step.counts); };
        figure.layers.emplace_back(Line{metric.label, ink, traceSteps(steps, value)});
    }
    figure.overlay = [=, x = figure.x](const Cursor& cursor) {
        const Confusion counts = rows->thresholds.at(cursor.threshold);
        Layers layers{thresholdGuide(cursor, x)};
        QStringList values;
        for (const auto& [metric, ink] : drawn) {
            addDot(layers, cursor.threshold, valueOf(metric, counts), ink);
            values << info(metric).label + ' ' + formatMetric(metric, valueOf(metric, counts));
        }
        return Overlay{layers, joined(values)};
    };
    return figure;
}

std::vector<OptionSpec> thresholdsOptions(const View&, const Options& chosen) {
    OptionSpec offer{
        .key = "metrics", .label = Text::tr("Metrics"), .current = "precision,recall,f1", .multiple = true};
    for (const MetricInfo& metric : metricInfos())
        if ((metric.isShare && metric.metric != Metric::BaselineAccuracy) || metric.metric == Metric::F1)
            offer.choices.push_back({metric.key, metric.label});
    return {option(chosen, offer)};
}

Figure buildCost(const View& view, const Options&, const Job&) {
    const ScoredRowsPtr rows = shownRows(view);
    Figure figure = overThresholds(rows->thresholds, {Text::tr("Cost per row")});
    figure.remedy = Remedy{Text::tr("Use the cheapest threshold"), keys::thresholdRule, choiceOf(Rule::Cost).name};
    figure.overlay = [rows, steps = stepsAlong(rows->thresholds), x = figure.x, y = figure.y](const Cursor& cursor) {
        const Decision& decision = cursor.decision;
        const Confusion counts = rows->thresholds.at(cursor.threshold);
        const std::optional<TotalCosts> totals = totalCosts(counts, decision);
        if (!totals)
            return Overlay{Layers(), Text::tr("The cost is undefined on these rows.")};
        const auto cost = [&](const ThresholdStep& step) {
            return expectedCost(step.counts, decision.fpCost, decision.fnCost, decision.prevalence);
        };
        const QList<QPointF> points = traceSteps(steps, cost);
        const auto [lowest, highest] = std::ranges::minmax(points, {}, &QPointF::y);
        const auto perRow = [&](double total) { return total / static_cast<double>(counts.total()); };
        const auto level = [&](const QString& name, double total, Stroke stroke) {
            return Line{name, Ink::Muted, {{x.min, perRow(total)}, {x.max, perRow(total)}}, stroke};
        };
        Layers layers{Line{.points = points}, level(Text::tr("Flag all"), totals->flaggingAll, Stroke::Dashed),
                      level(Text::tr("Flag none"), totals->flaggingNone, Stroke::Dotted), thresholdGuide(cursor, x),
                      Dots{Text::tr("Lowest"), Ink::Text, {lowest}, Dots::Shape::Ring}};
        addDot(layers, cursor.threshold, perRow(totals->model), Ink::Accent, Dots::Shape::Handle);
        const QString prices =
            Text::tr("FP costs %1, FN %2").arg(formatNumber(decision.fpCost), formatNumber(decision.fnCost));
        const double top = std::max(highest.y(), perRow(std::max(totals->flaggingAll, totals->flaggingNone)));
        return Overlay{layers, joined({costSentence(counts, decision), prices, prevalenceName(decision)}),
                       axisOver(y.title, {0, 1.03 * top})};
    };
    return figure;
}

bool givesProbabilities(const Run& run) {
    return showsProbability(run.scale());
}

Figure buildBenefit(const View& view, const Options&, const Job&) {
    if (!givesProbabilities(*view.run))
        return marginsRefused();
    const ScoredRowsPtr rows = shownRows(view);
    const ThresholdSteps steps = stepsAlong(rows->thresholds);
    const auto ofModel = [](const ThresholdStep& step) { return netBenefit(step.counts, step.threshold); };
    const auto ofAll = [](const ThresholdStep& step) { return netBenefitOfAll(step.counts, step.threshold); };
    const double most = ofAll(steps.front()).value_or(0);
    Figure figure = overThresholds(rows->thresholds, axisOver(Text::tr("Net benefit"), {-most / 4, most}));
    figure.layers = {Line{Text::tr("Treat all"), Ink::Muted, traceSteps(steps, ofAll), Stroke::Dashed},
                     Line{Text::tr("Treat none"), Ink::Muted, {{0, 0}, {1, 0}}, Stroke::Dotted}};
    const ShownPins shown = comparablePins(view, givesProbabilities);
    for (const ShownPin& pin : shown.pins)
        figure.layers.emplace_back(Line{pin.name, pin.ink, traceSteps(stepsAlong(pin.rows->thresholds), ofModel)});
    figure.layers.emplace_back(Line{Text::tr("Model"), Ink::Accent, traceSteps(steps, ofModel)});
    figure.note = shown.note;
    figure.overlay = [=, x = figure.x](const Cursor& cursor) {
        const ThresholdStep now{cursor.threshold, rows->thresholds.at(cursor.threshold)};
        Layers layers{thresholdGuide(cursor, x)};
        addDot(layers, cursor.threshold, ofModel(now), Ink::Accent, Dots::Shape::Handle);
        return Overlay{
            layers,
            Text::tr("Net benefit %1 (treating all: %2)").arg(formatScore(ofModel(now)), formatScore(ofAll(now)))};
    };
    return figure;
}

QList<QPointF> reliabilityPoints(const std::vector<ReliabilityBin>& bins) {
    QList<QPointF> points;
    for (const ReliabilityBin& bin : bins)
        points.append({bin.predicted, bin.observed});
    return points;
}

Figure buildCalibration(const View& view, const Options&, const Job&) {
    if (!givesProbabilities(*view.run))
        return marginsRefused();
    const ScoredRows& rows = *shownRows(view);
    Figure figure = calibrationFrame(rows.thresholds);
    const ShownPins shown = comparablePins(view, givesProbabilities);
    for (const ShownPin& pin : shown.pins)
        figure.layers.emplace_back(Line{pin.name, pin.ink, reliabilityPoints(reliabilityBins(pin.rows->thresholds))});
    addReliabilityCurve(figure, shown.currentName(), Ink::Accent, reliabilityBins(rows.thresholds));
    figure.note = joined(
        {Text::tr("Brier score %1").arg(formatScore(rows.ranking.brier)), Text::tr("bars: 95% intervals"), shown.note});
    return figure;
}

} // namespace

Figure calibrationFrame(const ThresholdTable& scores) {
    Figure figure = overThresholds(scores, shareAxis(Text::tr("Share positive")));
    figure.x = shareAxis(Text::tr("Predicted probability"));
    figure.layers = {Line{{}, Ink::Muted, {{0, 0}, {1, 1}}, Stroke::Dashed}};
    figure.overlay = [x = figure.x](const Cursor& cursor) { return Overlay{Layers{thresholdGuide(cursor, x)}}; };
    return figure;
}

void addReliabilityCurve(Figure& figure, const QString& name, Ink ink, const std::vector<ReliabilityBin>& bins) {
    Segments intervals{.ink = ink, .stroke = Stroke::Faint};
    for (const ReliabilityBin& bin : bins)
        intervals.segments.append({bin.predicted, bin.interval.low, bin.predicted, bin.interval.high});
    const QList<QPointF> points = reliabilityPoints(bins);
    figure.layers.insert(figure.layers.end(), {intervals, Line{name, ink, points}, Dots{{}, ink, points}});
}

FigureKind thresholdsKind() {
    return {.id = "thresholds",
            .title = Text::tr("Metrics by threshold"),
            .applies = hasRun,
            .options = thresholdsOptions,
            .build = inFocus<buildThresholds>};
}

FigureKind costKind() {
    return {.id = "cost", .title = Text::tr("Expected cost"), .applies = hasRun, .build = inFocus<buildCost>};
}

FigureKind benefitKind() {
    return {.id = "benefit", .title = Text::tr("Net benefit"), .applies = hasRun, .build = inFocus<buildBenefit>};
}

FigureKind calibrationKind() {
    return {
        .id = "calibration", .title = Text::tr("Calibration"), .applies = hasRun, .build = inFocus<buildCalibration>};
}

} // namespace cutpoint
