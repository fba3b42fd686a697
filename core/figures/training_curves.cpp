#include "core/base/text.h"
#include "core/figures/kinds.h"
#include "core/figures/optimum.h"
#include "core/figures/parts.h"
#include "core/figures/pins.h"

#include <algorithm>

// Loss and accuracy, epoch by epoch.

namespace cutpoint {
namespace {

using EpochValue = std::function<std::optional<double>(const Epoch&)>;

/// The x axis of a training curve.
struct TrainingClock {
    bool seconds = false;

    double at(const Epoch& epoch) const { return seconds ? epoch.seconds : epoch.epoch; }

    /// Beyond `most` entries, evenly spaced ones from the first to the last.
    QList<QPointF> trace(const Run& run, const EpochValue& value, std::size_t most = 5000) const {
        const std::size_t count = std::min(most, run.history.size());
        QList<QPointF> points;
        for (std::size_t i = 0; i < count; ++i) {
            const Epoch& epoch = *run.history[i * (run.history.size() - 1) / std::max<std::size_t>(count - 1, 1)];
            if (const std::optional<double> y = value(epoch); y && std::isfinite(*y))
                points.append({at(epoch), *y});
        }
        return points;
    }
};

const EpochScores& scoresOf(const Epoch& epoch, Subset subset) {
    return subset == Subset::Test && epoch.test ? *epoch.test : epoch.train;
}

/// The entry that the other figures show.
const Epoch& currentEpoch(const Run& run) {
    return *run.history[run.rewoundTo.value_or(run.history.size() - 1)];
}

/// The subsets that have a curve. Under k-fold the held-out one may come only at the end.
std::vector<Subset> tracedSubsets(const Run& run) {
    return run.history.back()->test ? std::vector{Subset::Train, Subset::Test} : std::vector{Subset::Train};
}

/// Beside pins, the run has one curve as they do, under its own name.
std::vector<Subset> tracedSubsets(const View& view, const ShownPins& shown) {
    return shown.pins.empty() ? tracedSubsets(*view.run) : std::vector{view.subset};
}

bool haveSameSteps(const Run& pinned, const Run& current) {
    return !pinned.history.empty() && pinned.fit->family->steps.one == current.fit->family->steps.one;
}

bool hasOptimum(const Run& run) {
    return run.fit->family->convex && run.fit->progress().solver && !run.history.empty();
}

Ink subsetInk(Subset subset) {
    return subset == Subset::Train ? Ink::Train : Ink::Test;
}

Line styleOf(const Run& run, Subset subset, const ShownPins& shown) {
    return shown.pins.empty() ? Line{subsetName(run, subset), subsetInk(subset)} : Line{shown.runName, Ink::Accent};
}

Axis timeAxis(const Run& run, const ShownPins& shown, const TrainingClock& time) {
    Range range{0, time.at(*run.history.back())};
    for (const ShownPin& pin : shown.pins)
        range.include(time.at(*pin.run->history.back()));
    if (time.seconds)
        return axisOver(Text::tr("Seconds"), {0, range.max > 0 ? range.max : 1});
    // During training the axis already reaches the last step, so that it holds still.
    const Steps& steps = run.fit->family->steps;
    if (run.state == Run::State::Training)
        range.include(field(steps.limitKey).get({run.fit->recipe}).toInt());
    range.include(1);
    return axisOver(capitalised(steps.ensemble ? steps.many : steps.one), range, Axis::Format::Integer);
}

/// A figure over time, with the guide at the rewound epoch, in which a drag rewinds.
Figure overTime(const View& view, const ShownPins& shown, const TrainingClock& time) {
    const RunPtr run = view.run;
    const bool sampled = run->history.back()->train.sampled;
    Figure figure{.note = joined({sampled ? Text::tr("On a sample of rows") : QString(), shown.note}),
                  .x = timeAxis(*run, shown, time)};
    if (run->rewoundTo)
        figure.layers.emplace_back(Guide{.at = time.at(currentEpoch(*run)), .stroke = Stroke::Solid});
    figure.pointer = Figure::Pointer::Drag;
    figure.respond = [=](const Gesture& gesture, const Cursor&) -> Action {
        const auto* drag = std::get_if<Drag>(&gesture);
        if (!drag)
            return {};
        const auto nearest = std::ranges::min_element(
            run->history, {}, [&](const auto& epoch) { return std::abs(time.at(*epoch) - drag->at.x()); });
        return Rewind{static_cast<std::size_t>(nearest - run->history.begin())};
    };
    return figure;
}

QString pinnedRowsNote(const View& view, const ShownPins& shown) {
    return shown.pins.empty() ? QString() : rowsName(*view.run, view.subset);
}

Figure lossFigure(const View& view, const TrainingClock& time) {
    const Run& run = *view.run;
    const ShownPins shown = comparablePins(view, [&](const Run& pinned) {
        return haveSameSteps(pinned, run) && pinned.fit->family->loss == run.fit->family->loss;
    });
    const auto lossOn = [](Subset subset) { return [=](const Epoch& epoch) { return scoresOf(epoch, subset).loss; }; };
    Figure figure = overTime(view, shown, time);
    Range range;
    const auto add = [&](const Line& line) {
        std::vector<double> losses;
        for (const QPointF& point : line.points)
            losses.push_back(point.y());
        range.include(lossRange(losses));
        figure.layers.emplace_back(line);
    };
    for (const ShownPin& pin : shown.pins)
        add({pin.name, pin.ink, time.trace(*pin.run, lossOn(view.subset))});
    QStringList notes{run.rewoundTo ? stepName(run, currentEpoch(run).epoch) : QString()};
    for (const Subset subset : tracedSubsets(view, shown)) {
        const Line style = styleOf(run, subset, shown);
        add({style.name, style.ink, time.trace(run, lossOn(subset))});
        notes << (shown.pins.empty() ? style.name : style.name + ':') + ' ' +
                     formatNumber(lossOn(subset)(currentEpoch(run)), 3);
    }
    figure.y = axisOver(lossName(run.fit->family->loss), roundedOutwards(range.padded(0.05)));
    figure.y.min = std::max(figure.y.min, 0.0);
    figure.note = joined(notes << pinnedRowsNote(view, shown) << figure.note);
    return figure;
}

Figure distanceFigure(const View& view, const TrainingClock& time, const Job& job) {
    constexpr double nearest = 1e-9; // the features are floats: below this the curve is rounding
    const ShownPins shown = comparablePins(view, [](const Run& pinned) { return hasOptimum(pinned); });
    Figure figure = overTime(view, shown, time);
    Range range;
    const auto add = [&](const Run& run, const QString& name, Ink ink) {
        const double optimum = optimumOf(run, job);
        const QList<QPointF> points = time.trace(run, [&](const Epoch& epoch) {
            return epoch.objective ? std::optional(std::log10(std::max(*epoch.objective - optimum, nearest)))
                                   : std::nullopt;
        });
        for (const QPointF& point : points)
            range.include(point.y());
        figure.layers.emplace_back(Line{name, ink, points});
    };
    for (const ShownPin& pin : shown.pins)
        add(*pin.run, pin.name, pin.ink);
    add(*view.run, shown.currentName(), shown.pins.empty() ? Ink::Train : Ink::Accent);
    figure.y = axisOver(Text::tr("Above the optimum"), {std::floor(range.min), std::ceil(range.max)},
                        Axis::Format::PowerOfTen);
    figure.title = Text::tr("Distance from the optimum");
    figure.note = joined({Text::tr("Training objective, less its least value"), shown.note});
    return figure;
}

Figure buildLoss(const View& view, const Options& options, const Job& job) {
    const TrainingClock time{options["x"] == "seconds"};
    return options["y"] == "distance" ? distanceFigure(view, time, job) : lossFigure(view, time);
}

std::vector<OptionSpec> lossOptions(const View& view, const Options& chosen) {
    const QString steps = capitalised(view.run->fit->family->steps.many);
    std::vector offers{option(chosen, {"x", Text::tr("x"), {{"epochs", steps}, {"seconds", Text::tr("Seconds")}}})};
    if (hasOptimum(*view.run))
        offers.push_back(option(
            chosen,
            {"y", Text::tr("y"), {{"linear", Text::tr("Loss")}, {"distance", Text::tr("Distance from optimum")}}}));
    return offers;
}

/// A metric that can be followed through training.
struct Tracked {
    Choice choice;
    std::optional<Metric> metric; ///< none for AUC

    std::optional<double> of(const EpochScores& scores, double cut) const {
        if (!metric)
            return scores.rocAuc;
        return scores.many ? scores.many->of(*metric) : valueOf(*metric, scores.thresholds.atRaw(cut));
    }
};

std::vector<Tracked> trackedMetrics() {
    std::vector<Tracked> all;
    for (const Metric metric : {Metric::Accuracy, Metric::Precision, Metric::Recall})
        all.push_back({{info(metric).key, info(metric).label}, metric});
    all.push_back({{"auc", Text::tr("AUC")}});
    return all;
}

/// One line of the accuracy figure, which is traced again at each threshold.
struct MetricLine {
    RunPtr run;
    Subset subset;
    Tracked tracked;
    Line style;
    ThresholdOf threshold = &Cursor::threshold;
};

/// One metric has a colour for each subset. Several have a colour each, and their training curves are dashed.
std::vector<MetricLine> metricLines(const View& view, const std::vector<Tracked>& metrics, const ShownPins& shown) {
    const std::vector<Subset> subsets = tracedSubsets(view, shown);
    std::vector<MetricLine> lines;
    lines.reserve(shown.pins.size() + metrics.size() * subsets.size());
    for (const ShownPin& pin : shown.pins)
        lines.push_back({pin.run, view.subset, metrics.front(), {pin.name, pin.ink}, pin.threshold});
    for (std::size_t index = 0; index < metrics.size(); ++index) {
        for (const Subset subset : subsets) {
            Line style = styleOf(*view.run, subset, shown);
            if (metrics.size() > 1 && subset == subsets.back())
                style = {metrics[index].choice.label, unpinnedInk(view, index)};
            else if (metrics.size() > 1)
                style = {{}, unpinnedInk(view, index), {}, Stroke::Dashed};
            lines.push_back({view.run, subset, metrics[index], style});
        }
    }
    return lines;
}

Figure buildAccuracy(const View& view, const Options& options, const Job&) {
    const RunPtr run = view.run;
    std::vector<Tracked> metrics = trackedMetrics();
    std::erase_if(metrics,
                  [&](const Tracked& each) { return !options["metrics"].split(',').contains(each.choice.name); });
    const bool single = metrics.size() == 1;
    const auto sameSteps = [&](const Run& pinned) { return haveSameSteps(pinned, *run); };
    const ShownPins shown = single ? comparablePins(view, sameSteps) : ShownPins();

    Figure figure = overTime(view, shown, {});
    figure.y = shareAxis(single ? metrics.front().choice.label : QString());
    const bool dashes = !single && tracedSubsets(*run).size() > 1;
    figure.note =
        joined({dashes ? Text::tr("Dashed: %1 rows").arg(subsetName(*run, Subset::Train).toLower()) : QString(),
                pinnedRowsNote(view, shown), figure.note});
    if (run->train->many)
        figure.note = joined(
            {run->rule().kind == ClassRule::Kind::Likeliest ? QString() : Text::tr("Each row gets its likeliest class"),
             metrics.back().metric == Metric::Accuracy ? QString() : Text::tr("Means over the classes"), figure.note});
    if (metrics.front().metric == Metric::Accuracy) {
        const double baseline = shownRows(view)->metricAt(Metric::BaselineAccuracy, 0).value_or(0);
        figure.layers.emplace_back(Line{Text::tr("Baseline %1").arg(formatPercent(baseline, 0)),
                                        Ink::Muted,
                                        {{figure.x.min, baseline}, {figure.x.max, baseline}},
                                        Stroke::Dotted});
    }
    figure.overlay = [run, single, lines = metricLines(view, metrics, shown)](const Cursor& cursor) {
        constexpr std::size_t maxPoints = 600; // of all lines together: each takes two binary searches
        Layers layers;
        QStringList values;
        for (const MetricLine& line : lines) {
            const double cut = rawCut(line.run->scale(), line.threshold(cursor));
            const auto value = [&](const Epoch& epoch) { return line.tracked.of(scoresOf(epoch, line.subset), cut); };
            Line drawn = line.style;
            drawn.points = TrainingClock().trace(*line.run, value, maxPoints / lines.size());
            if (const bool ofPin = drawn.ink >= Ink::Series; single && !ofPin)
                values << drawn.name + (drawn.ink == Ink::Accent ? ": " : " ") +
                              formatPercent(value(currentEpoch(*run)));
            layers.emplace_back(std::move(drawn));
        }
        return Overlay{layers, joined(values)};
    };
    return figure;
}

std::vector<OptionSpec> accuracyOptions(const View&, const Options& chosen) {
    OptionSpec offer{.key = "metrics", .label = Text::tr("Metrics"), .multiple = true};
    for (const Tracked& each : trackedMetrics())
        offer.choices.push_back(each.choice);
    return {option(chosen, offer)};
}

FigureKind trainingCurveKind(const QString& id, const QString& title, decltype(FigureKind::options) options,
                             decltype(FigureKind::build) build) {
    return {.id = id,
            .title = title,
            .applies = [](const View& view) { return view.run && !view.run->history.empty(); },
            .needs = Text::tr("This model has no training to watch."),
            .options = options,
            .build = build};
}

} // namespace

FigureKind lossKind() {
    return trainingCurveKind("loss", Text::tr("Loss"), lossOptions, buildLoss);
}

FigureKind accuracyKind() {
    return trainingCurveKind("accuracy", Text::tr("Accuracy"), accuracyOptions, buildAccuracy);
}

} // namespace cutpoint
