#include "core/base/text.h"
#include "core/figures/axis_options.h"
#include "core/figures/kinds.h"
#include "core/figures/row_values.h"

#include <algorithm>

// Partial dependence (Friedman, 2001), with the curves of single rows behind it (Goldstein and others, 2015).

namespace cutpoint {
namespace {

std::vector<OptionSpec> effectOptions(const View& view, const Options& chosen) {
    const Run& run = *view.run;
    QStringList names;
    for (const std::size_t input : variableInputs(run.fit->encoder))
        names << run.fit->encoder.inputs[input].column;
    const QString strongest = strongestFeatures(run.data->train.table, run.data->label, names).front();
    return {option(chosen, {"x", Text::tr("Column"), namedChoices(names), strongest})};
}

/// Fewer rows where each costs more.
std::size_t affordableRows(const Fit& fit, std::size_t steps) {
    constexpr double budget = 2e7;
    const double cost = 10 * static_cast<double>(fit.encoder.terms.size()) + fit.model->costPerRow();
    return static_cast<std::size_t>(std::clamp(budget / (cost * static_cast<double>(steps)), 10.0, 300.0));
}

using Curves = std::vector<QList<QPointF>>;

/// The raw scores are of one row at each step, then of the next row.
Curves curvesOf(const Scores& raw, ScoreScale scale, const std::vector<double>& steps) {
    Curves curves(raw.size() / steps.size());
    for (std::size_t cell = 0; cell < raw.size(); ++cell)
        curves[cell / steps.size()].append({steps[cell % steps.size()], shownScore(scale, raw[cell])});
    return curves;
}

/// Of the first so many curves.
QList<QPointF> meanCurve(const Curves& curves, std::size_t count) {
    QList<QPointF> mean = curves.front();
    for (qsizetype step = 0; step < mean.size(); ++step) {
        double sum = 0;
        for (const QList<QPointF>& curve : std::span(curves).first(count))
            sum += curve[step].y();
        mean[step].setY(sum / static_cast<double>(count));
    }
    return mean;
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
    const ScoreMatrix raw = scoresOf(fit, copies, job);
    const int focus = run.rule().focus;
    const Curves curves = curvesOf(raw.of(focus), fit.scale, steps);
    Range range;
    for (const Scores& column : raw.columns)
        for (const double score : column)
            range.include(shownScore(fit.scale, score));

    Line singles{Text::tr("Single rows"), Ink::Muted, {}, Stroke::Faint};
    const std::size_t drawn = std::min(maxCurves, sampled);
    for (std::size_t curve = 0; curve < drawn; ++curve)
        singles.points << curves[curve * sampled / drawn] << QPointF(std::nan(""), std::nan(""));
    Figure figure{
        .note = joined({shown.many ? Text::tr("Single rows: %1").arg(isolated(run.label().positiveName)) : QString(),
                        Text::tr("Mean of %1 rows, their other values left as they are").arg(formatCount(sampled))}),
        .x = variation.axis,
        .y = axisOver(scoreName(fit.scale), showsProbability(fit.scale) ? Range{0, 1} : range),
        .layers = {singles}};
    const QStringList classes = run.data->label.classNames();
    for (int id = 0; id < std::ssize(raw.columns); ++id) {
        // The names of very many classes would crowd the plot out.
        const bool named = classes.size() <= Cloud::maxLegendEntries || id == focus;
        const Line mean{!named       ? QString()
                        : shown.many ? classes[id]
                                     : Text::tr("Mean"),
                        shown.many ? classInk(id, raw.classCount()) : Ink::Accent,
                        meanCurve(curvesOf(raw.columns[id], fit.scale, steps), sampled),
                        named ? Stroke::Solid : Stroke::Faint};
        figure.layers.emplace_back(mean);
        if (!figure.x.categories.isEmpty())
            figure.layers.emplace_back(Dots{.ink = mean.ink, .points = mean.points});
    }
    if (view.row)
        figure.layers.emplace_back(
            Line{Text::tr("Row %1").arg(formatCount(*view.row + 1)), Ink::Text, curves.back(), Stroke::Dashed});
    if (shown.many && run.rule().kind == ClassRule::Kind::Likeliest)
        return figure;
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
