#include "core/base/text.h"
#include "core/figures/class_weights.h"
#include "core/figures/kinds.h"
#include "core/figures/mouse_hint.h"
#include "core/figures/parts.h"
#include "core/figures/pins.h"
#include "core/pipeline/sweep.h"

#include <algorithm>

namespace cutpoint {
namespace {

double placeOn(const Sweep& swept, double value) {
    return swept.logarithmic ? std::log10(value) : value;
}

/// A figure over the values of a setting, with a guide at the run's own, in which a click adopts the nearest.
Figure overSetting(const Sweep& swept) {
    Range range;
    std::vector<std::pair<double, double>> values;
    bool whole = true;
    for (const SweepPoint& point : swept.points) {
        range.include(values.emplace_back(placeOn(swept, point.value), point.value).first);
        whole = whole && point.value == std::round(point.value);
    }
    Figure figure;
    if (swept.current && std::isfinite(placeOn(swept, *swept.current))) {
        figure.layers.emplace_back(
            Guide{.at = placeOn(swept, *swept.current), .label = Text::tr("now"), .ink = Ink::Muted});
        range.include(placeOn(swept, *swept.current));
    }
    figure.x = axisOver(swept.title, range,
                        swept.logarithmic ? Axis::Format::PowerOfTen
                        : whole           ? Axis::Format::Integer
                                          : Axis::Format::Number);
    if (swept.key.isEmpty() || values.empty())
        return figure;
    figure.note = mouseHint(Text::tr("Click to use a value"));
    figure.pointer = Figure::Pointer::Click;
    figure.respond = [values, key = swept.key](const Gesture& gesture, const Cursor&) -> Action {
        const auto* click = std::get_if<Drag>(&gesture);
        if (!click)
            return {};
        const auto gap = [&](const auto& value) { return std::abs(value.first - click->at.x()); };
        return SetField{key, std::ranges::min(values, {}, gap).second};
    };
    return figure;
}

Figure buildSweep(const View& view, const Options& options, const Job& job) {
    const std::vector<SweepKind> possible = possibleSweeps(*view.run->fit);
    const SweepKind& kind = *std::ranges::find(possible, options["vary"], &SweepKind::id);
    const Sweep swept = sweep(kind, *view.run, job);
    const bool loss = options["score"] == "loss";
    const bool auc = options["score"] == "auc";
    const auto score = loss ? &TrialScores::loss : auc ? &TrialScores::rocAuc : &TrialScores::accuracy;

    Figure figure = overSetting(swept);
    figure.title = Text::tr("Sweep: %1").arg(kind.label.toLower());
    Dots unconverged{Text::tr("Not converged"), Ink::Text, {}, Dots::Shape::Ring};
    std::vector<double> heights;
    for (const auto rows : {&Trial::train, &Trial::test}) {
        const bool heldOut = rows == &Trial::test;
        Line line{heldOut ? Text::tr("Held-out") : subsetName(*view.run, Subset::Train),
                  heldOut ? Ink::Test : Ink::Train};
        for (const SweepPoint& point : swept.points) {
            const std::optional<double> value = (point.trial.*rows).*score;
            if (!value || !std::isfinite(*value))
                continue;
            line.points.append({placeOn(swept, point.value), heights.emplace_back(*value)});
            if (heldOut && !point.trial.converged)
                unconverged.points.append(line.points.last());
        }
        figure.layers.insert(figure.layers.end(), {line, Dots{{}, line.ink, line.points}});
    }
    if (!unconverged.points.isEmpty())
        figure.layers.emplace_back(unconverged);
    // A loss far above that of guessing may run off the plot; any lower one stays on it.
    const double guessing = std::max(1.0, std::log(view.run->data->label.classCount()));
    Range range = loss ? lossRange(heights) : Range();
    for (const double height : heights)
        if (height <= 1.1 * guessing)
            range.include(height);
    figure.y = loss  ? axisOver(lossName(view.run->fit->family->loss), range.padded(0.05))
               : auc ? axisOver(Text::tr("AUC"), range.padded(0.05))
                     : axisOver(Text::tr("Accuracy"), range.padded(0.05), Axis::Format::Percent);
    figure.note =
        joined({Text::tr("Judged on %1").arg(swept.heldOut),
                loss || auc || view.run->train->many ? QString() : Text::tr("At the default threshold"), figure.note});
    return figure;
}

std::vector<OptionSpec> sweepOptions(const View& view, const Options& chosen) {
    OptionSpec vary{"vary", Text::tr("Vary")};
    for (const SweepKind& kind : possibleSweeps(*view.run->fit))
        vary.choices.push_back({kind.id, kind.label});
    return {
        option(chosen, vary),
        option(chosen, {"score",
                        Text::tr("Score"),
                        {{"loss", Text::tr("Loss")}, {"accuracy", Text::tr("Accuracy")}, {"auc", Text::tr("AUC")}}})};
}

Figure buildPath(const View& view, const Options&, const Job& job) {
    constexpr std::size_t maxNamed = 8;
    constexpr std::size_t maxDrawn = 100;
    const Sweep swept = weightPath(*view.run, job);
    // The area under a weight's path ranks it by its size and by how long it outlasts the penalty. The run's own
    // strength does not count, or the ranks would change with it.
    std::vector<double> areas(swept.terms.size());
    const std::vector<double> fixed = roundValues(swept.points.front().value, swept.points.back().value);
    for (const SweepPoint& point : swept.points)
        for (std::size_t term = 0; term < point.weights.size() && std::ranges::count(fixed, point.value) > 0; ++term)
            areas[term] += std::abs(point.weights[term]);

    Figure figure = overSetting(swept);
    Range range{0, 0};
    const auto add = [&](std::size_t term, Line line) {
        for (const SweepPoint& point : swept.points) {
            line.points.append({placeOn(swept, point.value), point.weights[term]});
            range.include(point.weights[term]);
        }
        figure.layers.emplace_back(std::move(line));
    };
    // In the order of the terms, so that each keeps its colour when another strength is adopted.
    std::vector<std::size_t> named = largest(areas, areas.size() > maxNamed ? maxNamed / 2 : maxNamed);
    std::ranges::sort(named);
    const std::vector<std::size_t> drawn = largest(areas, maxDrawn);
    for (const std::size_t term : drawn)
        if (std::ranges::count(named, term) == 0)
            add(term, {.ink = Ink::Muted, .stroke = Stroke::Faint});
    for (std::size_t index = 0; index < named.size(); ++index)
        add(named[index], {swept.terms[static_cast<qsizetype>(named[index])], unpinnedInk(view, index)});
    figure.y = axisOver(Text::tr("Scaled weight"), range.padded());
    figure.note = joined({largestNote(drawn.size(), areas.size()), figure.note});
    return figure;
}

} // namespace

FigureKind sweepKind() {
    return {.id = "sweep",
            .title = Text::tr("Sweep"),
            .slow = true,
            .applies = [](const View& view) { return view.run && !possibleSweeps(*view.run->fit).empty(); },
            .needs = Text::tr("This model has no setting to vary."),
            .options = sweepOptions,
            .build = buildSweep};
}

FigureKind pathKind() {
    return {.id = "path",
            .title = Text::tr("Weight path"),
            .slow = true,
            .applies = [](const View& view) { return hasLinearModel(view) || hasClassWeights(view); },
            .needs = Text::tr("Only a linear model has weights to follow."),
            .build = buildPath};
}

} // namespace cutpoint
