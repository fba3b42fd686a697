#include "core/base/text.h"
#include "core/experiment/keys.h"
#include "core/figures/kinds.h"
#include "core/figures/many_classes.h"
#include "core/figures/parts.h"
#include "core/figures/pins.h"
#include "core/metrics/score_bins.h"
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
        const auto cost = [&](const ThresholdStep& step) {
            return expectedCost(step.counts, decision.fpCost, decision.fnCost, decision.prevalence);
        };
        const QList<QPointF> points = traceSteps(steps, cost);
        if (points.isEmpty())
            return Overlay{Layers(), Text::tr("The cost is undefined on these rows.")};
        const auto [lowest, highest] = std::ranges::minmax(points, {}, &QPointF::y);
        const auto now = cost({cursor.threshold, rows->thresholds.at(cursor.threshold)});
        Layers layers{Line{.points = points}, thresholdGuide(cursor, x),
                      Dots{Text::tr("Lowest on these rows"), Ink::Text, {lowest}, Dots::Shape::Ring}};
        addDot(layers, cursor.threshold, now, Ink::Accent, Dots::Shape::Handle);
        const QString caption =
            Text::tr("%1 per row (FP costs %2, FN %3)")
                .arg(formatNumber(now, 3), formatNumber(decision.fpCost), formatNumber(decision.fnCost));
        return Overlay{layers, joined({caption, prevalenceName(decision)}), axisOver(y.title, {0, highest.y()})};
    };
    return figure;
}

bool givesProbabilities(const Run& run) {
    return showsProbability(run.scale());
}

Figure marginsRefused() {
    return {.message = Text::tr("This model gives margins, not probabilities."), .remedy = calibrationRemedy()};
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
    const std::vector<ReliabilityBin> bins = reliabilityBins(rows.thresholds);
    Segments intervals{.ink = Ink::Accent, .stroke = Stroke::Faint};
    for (const ReliabilityBin& bin : bins)
        intervals.segments.append({bin.predicted, bin.interval.low, bin.predicted, bin.interval.high});

    Figure figure = overThresholds(rows.thresholds, shareAxis(Text::tr("Share positive")));
    figure.x = shareAxis(Text::tr("Predicted probability"));
    figure.layers = {Line{{}, Ink::Muted, {{0, 0}, {1, 1}}, Stroke::Dashed}, intervals};
    const ShownPins shown = comparablePins(view, givesProbabilities);
    for (const ShownPin& pin : shown.pins)
        figure.layers.emplace_back(Line{pin.name, pin.ink, reliabilityPoints(reliabilityBins(pin.rows->thresholds))});
    figure.layers.emplace_back(Line{shown.currentName(), Ink::Accent, reliabilityPoints(bins)});
    figure.layers.emplace_back(Dots{.points = reliabilityPoints(bins)});
    figure.note = joined(
        {Text::tr("Brier score %1").arg(formatScore(rows.ranking.brier)), Text::tr("bars: 95% intervals"), shown.note});
    figure.overlay = [x = figure.x](const Cursor& cursor) { return Overlay{Layers{thresholdGuide(cursor, x)}}; };
    return figure;
}

} // namespace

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
