#include "core/base/text.h"
#include "core/figures/kinds.h"
#include "core/figures/mouse_hint.h"
#include "core/figures/row_values.h"
#include "core/pipeline/contributions.h"

#include <QJsonDocument>

#include <algorithm>

// One row as sliders. Each track runs from 0 to 1, and is coloured by the call that its value would lead to.

namespace cutpoint {
namespace {

constexpr std::size_t maxSliders = 7;

/// The values that the user has changed in one row, by column: numbers, and the text of levels. A panel's option
/// holds them as JSON, and they lapse when another row is shown.
struct RowChanges {
    Row row = 0;
    QJsonObject values;

    RowChanges(Row shown, const QString& option) : row(shown) {
        const QJsonObject json = QJsonDocument::fromJson(option.toUtf8()).object();
        if (json["row"].toInteger() == qint64{row} + 1)
            values = json["values"].toObject();
    }

    SetOption with(const QString& column, const QJsonValue& value) const {
        QJsonObject changed = values;
        changed[column] = value;
        const QJsonObject json{{"row", qint64{row} + 1}, {"values", changed}};
        return {"changes", QString::fromUtf8(QJsonDocument(json).toJson(QJsonDocument::Compact))};
    }

    double valueOf(const Input& input, double own) const {
        const QJsonValue value = values[input.column];
        if (!input.isCategory())
            return value.toDouble(own);
        const qsizetype level = value.isString() ? input.levels.indexOf(value.toString()) : -1;
        return level < 0 ? own : static_cast<double>(level);
    }
};

struct Slider {
    Input input;
    Variation variation;
    double own = 0;
    double value = 0;
    std::vector<Call> calls; ///< at each step, with the other sliders where they are

    double placed(double at) const {
        const Axis& axis = variation.axis;
        return std::clamp(((std::isnan(at) ? input.median : at) - axis.min) / (axis.max - axis.min), 0.0, 1.0);
    }
    QJsonValue valueAt(double place) const {
        const double nearest = variation.nearest(std::lerp(variation.axis.min, variation.axis.max, place));
        return input.isCategory() ? QJsonValue(input.levels[qRound(nearest)]) : QJsonValue(nearest);
    }
    Sheet::Cell cell(double at) const {
        return {variation.text(at), input.isCategory() || std::isnan(at) ? std::nullopt : std::optional(at)};
    }
    /// Where the call changes between a step and the next: at the cut if the score crosses it, and else half way.
    double crossing(std::size_t step, double cut) const {
        const auto [from, to] = std::pair(calls[step], calls[step + 1]);
        const double share = (cut - from.score) / (to.score - from.score);
        const bool atCut = !input.isCategory() && from.reached != from.missed && share >= 0 && share <= 1;
        return placed(std::lerp(variation.steps[step], variation.steps[step + 1], atCut ? share : 0.5));
    }
};

/// Those that were asked for or changed, and then those that move this row's score most, in the order of the columns.
std::vector<std::size_t> sliderInputs(const Fit& fit, const Table& table, const RowChanges& changes,
                                      const QString& also, int focus, const Job& job) {
    std::vector<std::size_t> inputs = variableInputs(fit.encoder);
    if (inputs.size() <= maxSliders + 1)
        return inputs;
    QStringList wanted = changes.values.keys() << also;
    for (const Contribution& part : contributions(fit, table, changes.row, job, focus).features)
        wanted << part.feature;
    QHash<QString, qsizetype> ranks;
    for (qsizetype rank = wanted.size() - 1; rank >= 0; --rank)
        ranks[wanted[rank]] = rank;
    std::ranges::stable_sort(
        inputs, {}, [&](std::size_t input) { return ranks.value(fit.encoder.inputs[input].column, wanted.size()); });
    inputs.resize(maxSliders);
    std::ranges::sort(inputs);
    return inputs;
}

/// The score's own track at the top, a slider on each line below, and a button on the last.
struct WhatIf {
    std::vector<Slider> sliders;
    ScoreScale scale = ScoreScale::LogOdds;
    Range shown;         ///< of the score's track
    double ownScore = 0; ///< this and the next are shown scores, of the positive class or the class in focus
    double score = 0;
    Call ownCall;
    Call call;
    std::vector<Bars> tracks; ///< the name and colour of each call
    QString rowName;

    double lineOf(std::size_t slider) const { return static_cast<double>(sliders.size() - 1 - slider); }
    static QRectF button() { return {0.3, -1.4, 0.4, 0.8}; }

    Overlay at(const Cursor& cursor) const {
        const double cut = rawCut(scale, cursor.threshold);
        std::map<int, Bars> stretches;
        const auto stretch = [&](int called, double from, double to, double line, double thickness) {
            Bars& bars = stretches.try_emplace(called, tracks[called]).first->second;
            bars.bars.append({from, line - thickness / 2, to - from, thickness});
        };
        Dots before{Text::tr("As it is"), Ink::Text, {}, Dots::Shape::Halo};
        Layers handles;
        Texts values;
        const auto mark = [&](double line, double own, double now, const QString& text) {
            before.points.append({own, line});
            handles.emplace_back(Dots{{}, Ink::Text, {{now, line}}, Dots::Shape::Handle});
            values.items.push_back({{1.04, line}, text, Qt::AlignLeft, 0.26});
        };

        const auto placed = [&](double value) { return std::clamp((value - shown.min) / shown.length(), 0.0, 1.0); };
        const auto top = static_cast<double>(sliders.size());
        // Of many classes, one score does not decide the call.
        if (tracks.size() == 2) {
            stretch(0, 0, placed(cursor.threshold), top, 0.7);
            stretch(1, placed(cursor.threshold), 1, top, 0.7);
        } else {
            stretch(call.at(cut), 0, 1, top, 0.7);
        }
        mark(top, placed(ownScore), placed(score), formatScore(score));
        for (std::size_t index = 0; const Slider& slider : sliders) {
            const double line = lineOf(index++);
            double from = 0;
            for (std::size_t step = 0; step + 1 < slider.calls.size(); ++step)
                if (slider.calls[step].at(cut) != slider.calls[step + 1].at(cut)) {
                    const double to = slider.crossing(step, cut);
                    stretch(slider.calls[step].at(cut), std::exchange(from, to), to, line, 0.25);
                }
            stretch(slider.calls.back().at(cut), from, 1, line, 0.25);
            mark(line, slider.placed(slider.own), slider.placed(slider.value), slider.variation.text(slider.value));
        }
        Layers layers;
        for (auto& [called, bars] : stretches) {
            // The names of very many classes would crowd the plot out.
            if (std::ssize(stretches) > Cloud::maxLegendEntries / 2 && called != call.at(cut) &&
                called != ownCall.at(cut))
                bars.name.clear();
            layers.emplace_back(std::move(bars));
        }
        layers.insert(layers.end(), {before, values});
        layers.insert(layers.end(), handles.begin(), handles.end());
        return {layers, caption(cut)};
    }

    QString caption(double cut) const {
        const QString& called = tracks[call.at(cut)].name;
        if (score == ownScore && call.at(cut) == ownCall.at(cut))
            return joined({Text::tr("%1: %2").arg(rowName, called), mouseHint(Text::tr("Drag a value"))});
        const QString words =
            call.at(cut) == ownCall.at(cut) ? Text::tr("%1: %2 → %3, still %4") : Text::tr("%1: %2 → %3, now %4");
        return words.arg(rowName, formatScore(ownScore), formatScore(score), called);
    }

    /// The marks lie at shares of each track, which say nothing of the values.
    Sheet numbers(const Cursor& cursor) const {
        const double cut = rawCut(scale, cursor.threshold);
        Sheet sheet{{rowName, Text::tr("As it is"), Text::tr("What if")}};
        sheet.rows.append({{scoreName(scale)}, scoreCell(ownScore), scoreCell(score)});
        sheet.rows.append({{Text::tr("Decision")}, {tracks[ownCall.at(cut)].name}, {tracks[call.at(cut)].name}});
        for (const Slider& slider : sliders)
            sheet.rows.append({{slider.input.column}, slider.cell(slider.own), slider.cell(slider.value)});
        return sheet;
    }

    Action respond(const Drag& drag, const RowChanges& changes) const {
        if (button().contains(drag.from))
            return SetOption{"changes", {}};
        for (std::size_t index = 0; const Slider& slider : sliders)
            if (std::abs(drag.from.y() - lineOf(index++)) <= 0.5)
                return changes.with(slider.input.column, slider.valueAt(drag.at.x()));
        return {};
    }
};

std::vector<Bars> tracksOf(const Label& label) {
    std::vector<Bars> tracks;
    for (int id = 0; const QString& name : label.classNames())
        tracks.push_back({Text::tr("called %1").arg(isolated(name)), classInk(id++, label.classCount())});
    if (label.hasManyClasses())
        tracks.push_back({Text::tr("undecided"), Ink::Muted});
    return tracks;
}

WhatIf whatIfOf(const View& view, const RowChanges& changes, const QString& also, const Job& job) {
    const Run& run = *view.run;
    const Fit& fit = run.fitThatScored(view.subset, changes.row);
    const ScoredRows& rows = *shownRows(view);
    WhatIf whatIf{.scale = fit.scale,
                  .shown = shownRange(rows.thresholds),
                  .tracks = tracksOf(run.data->label),
                  .rowName = rowName(view, changes.row)};
    const InputValues own = valuesOf(fit.encoder, *rows.table, Rows{changes.row}).front();
    const std::vector<std::size_t> inputs = sliderInputs(fit, *rows.table, changes, also, run.rule().focus, job);
    InputValues now = own;
    for (const std::size_t index : inputs) {
        const Input& input = fit.encoder.inputs[index];
        now[index] = changes.valueOf(input, own[index]);
        whatIf.sliders.push_back({input, Variation(run, input, own[index]), own[index], now[index]});
    }
    std::vector<InputValues> copies{own, now};
    for (std::size_t slider = 0; slider < inputs.size(); ++slider)
        whatIf.sliders[slider].variation.addCopies(copies, now, inputs[slider]);
    const ScoreMatrix raw = scoresOf(fit, copies, job);
    whatIf.ownScore = shownScore(fit.scale, raw.of(run.rule().focus)[0]);
    whatIf.score = shownScore(fit.scale, raw.of(run.rule().focus)[1]);
    const std::vector<Call> calls = callsOf(raw, run.rule());
    auto next = calls.begin();
    whatIf.ownCall = *next++;
    whatIf.call = *next++;
    for (Slider& slider : whatIf.sliders) {
        slider.calls.assign(next, next + std::ssize(slider.variation.steps));
        next += std::ssize(slider.calls);
    }
    return whatIf;
}

Figure buildWhatIf(const View& view, const Options& options, const Job& job) {
    const RowChanges changes(explainedRow(view), options["changes"]);
    const auto whatIf = std::make_shared<const WhatIf>(whatIfOf(view, changes, options["also"], job));
    QStringList names{scoreName(whatIf->scale)};
    for (const Slider& slider : whatIf->sliders)
        names << slider.input.column;
    Figure figure{.x = Axis::hidden(-0.02, 1.3),
                  .y = listAxis(names),
                  .overlay = [whatIf](const Cursor& cursor) { return whatIf->at(cursor); },
                  .numbers = [whatIf](const Cursor& cursor) { return whatIf->numbers(cursor); },
                  .pointer = Figure::Pointer::Drag,
                  .respond =
                      [whatIf, changes](const Gesture& gesture, const Cursor&) {
                          const auto* drag = std::get_if<Drag>(&gesture);
                          return drag ? whatIf->respond(*drag, changes) : Action();
                      }};
    // Room for the button, and spare lines so that a few tracks do not swell.
    figure.y.min = std::min(-1.5, figure.y.max - 7);
    if (view.run->train->many)
        figure.note = Text::tr("The top line is for %1").arg(isolated(view.run->label().positiveName));
    if (!changes.values.isEmpty())
        figure.layers.emplace_back(
            Boxes{{}, {{.rect = WhatIf::button(), .text = Text::tr("Reset"), .strength = 0.2, .button = true}}});
    return figure;
}

std::vector<OptionSpec> whatIfOptions(const View& view, const Options& chosen) {
    std::vector<OptionSpec> offers{{.key = "changes", .current = chosen.value("changes"), .hidden = true}};
    const Encoder& encoder = view.run->fit->encoder;
    if (const std::vector<std::size_t> inputs = variableInputs(encoder); inputs.size() > maxSliders + 1) {
        OptionSpec also{"also", Text::tr("Also"), {{{}, Text::tr("none")}}};
        for (const std::size_t input : inputs)
            also.choices.push_back({encoder.inputs[input].column, encoder.inputs[input].column});
        offers.push_back(option(chosen, also));
    }
    return offers;
}

} // namespace

FigureKind whatIfKind() {
    return {.id = "what-if",
            .title = Text::tr("What if"),
            .applies = hasVariableInputs,
            .needs = needsVariableInputs(),
            .options = whatIfOptions,
            .build = buildWhatIf,
            .followsRow = true};
}

} // namespace cutpoint
