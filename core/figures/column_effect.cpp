#include "core/base/text.h"
#include "core/figures/kinds.h"
#include "core/figures/plane.h"
#include "core/figures/row_values.h"

#include <algorithm>

// Partial dependence (Friedman, 2001), with the curves of single rows behind it (Goldstein and others, 2015).

namespace cutpoint {
namespace {

std::vector<OptionSpec> effectOptions(const View& view, const Options& chosen) {
    const Run& run = *view.run;
    QStringList names;
    OptionSpec offer{"x", Text::tr("Column")};
    for (const std::size_t input : variableInputs(run.fit->encoder)) {
        names << run.fit->encoder.inputs[input].column;
        offer.choices.push_back({names.back(), names.back()});
    }
    offer.current = mostTelling(run.data->train.table, run.data->label, names).front();
    return {option(chosen, offer)};
}

/// Fewer rows where each costs more.
std::size_t affordableRows(const Fit& fit, std::size_t steps) {
    constexpr double budget = 2e7;
    const double cost = 10 * static_cast<double>(fit.encoder.terms.size()) + fit.model->costPerRow();
    return static_cast<std::size_t>(std::clamp(budget / (cost * static_cast<double>(steps)), 10.0, 300.0));
}

Figure buildEffect(const View& view, const Options& options, const Job& job) {
    constexpr std::size_t maxCurves = 30;
    const Run& run = *view.run;
    const Fit& fit = *run.fit;
    const auto input = static_cast<std::size_t>(fit.encoder.columns().indexOf(options["x"]));
    const Variation variation(run, fit.encoder.inputs.at(input));
    const std::vector<double>& steps = variation.steps;
    const ScoredRows& shown = *shownRows(view);
    Rows rows = evenSample(shown.rows, affordableRows(fit, steps.size()));
    const std::size_t sampled = rows.size();
    if (view.row)
        rows.push_back(*view.row);

    std::vector<InputValues> copies;
    for (const InputValues& row : valuesOf(fit.encoder, *shown.table, rows))
        variation.addCopies(copies, row, input);
    const Scores raw = scoresOf(run, fit, copies, job);
    Range range;
    std::vector<QList<QPointF>> curves(rows.size());
    for (std::size_t cell = 0; cell < raw.size(); ++cell) {
        curves[cell / steps.size()].append({steps[cell % steps.size()], shownScore(fit.scale, raw[cell])});
        range.include(shownScore(fit.scale, raw[cell]));
    }

    Line singles{Text::tr("Single rows"), Ink::Muted, {}, Stroke::Faint};
    const std::size_t drawn = std::min(maxCurves, sampled);
    for (std::size_t curve = 0; curve < drawn; ++curve)
        singles.points << curves[curve * sampled / drawn] << QPointF(std::nan(""), std::nan(""));
    Line mean{Text::tr("Mean"), Ink::Accent, curves.front()};
    for (qsizetype step = 0; step < mean.points.size(); ++step) {
        double sum = 0;
        for (const QList<QPointF>& curve : std::span(curves).first(sampled))
            sum += curve[step].y();
        mean.points[step].setY(sum / static_cast<double>(sampled));
    }

    Figure figure{.note =
                      Text::tr("Mean of %1 rows, with their other values left as they are").arg(formatCount(sampled)),
                  .x = variation.axis,
                  .y = axisOver(scoreName(fit.scale), showsProbability(fit.scale) ? Range{0, 1} : range),
                  .layers = {singles, mean}};
    if (!figure.x.categories.isEmpty())
        figure.layers.emplace_back(Dots{.points = mean.points});
    if (view.row)
        figure.layers.emplace_back(
            Line{Text::tr("Row %1").arg(formatCount(*view.row + 1)), Ink::Text, curves.back(), Stroke::Dashed});
    figure.overlay = [y = figure.y](const Cursor& cursor) {
        Guide guide = thresholdGuide(cursor, y);
        guide.orientation = Qt::Horizontal;
        return Overlay{Layers{guide}};
    };
    return figure;
}

} // namespace

FigureKind effectKind() {
    return {.id = "effect",
            .title = Text::tr("Effect of a column"),
            .applies = hasVariableInputs,
            .needs = needsVariableInputs(),
            .options = effectOptions,
            .build = buildEffect,
            .followsRow = true};
}

} // namespace cutpoint
