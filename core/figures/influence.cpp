#include "core/base/text.h"
#include "core/figures/class_weights.h"
#include "core/figures/kinds.h"
#include "core/figures/many_classes.h"
#include "core/figures/pinned_weights.h"
#include "core/figures/pixel_map.h"
#include "core/figures/row_values.h"
#include "core/pipeline/contributions.h"
#include "core/pipeline/importance.h"

#include <algorithm>

// What the features do to the scores: weights, importances, and their effects on one row.

namespace cutpoint {
namespace {

/// Bars from zero, the first at the top. Unless they have an `ink`, they take the colour of the class they favour.
Figure barFigure(const QString& title, const QStringList& names, const std::vector<double>& values,
                 std::optional<Ink> ink) {
    constexpr double thickness = 0.7;
    Bars above{.ink = ink.value_or(Ink::Positive)};
    Bars below{.ink = ink.value_or(Ink::Negative)};
    Range range{0, 0};
    for (qsizetype i = 0; i < names.size(); ++i) {
        const QRectF bar(0, placeOf(i, names.size()) - thickness / 2, values[i], thickness);
        (values[i] < 0 ? below : above).bars.append(bar.normalized());
        range.include(values[i]);
    }
    return {.x = axisOver(title, range),
            .y = listAxis(names),
            .layers = {above, below, Guide{.ink = Ink::Muted, .stroke = Stroke::Solid}}};
}

/// The values as a picture; empty unless each name is a pixel of the table's pictures.
std::optional<Figure> pictureFigure(const Run& run, const Label& label, const QStringList& names,
                                    std::span<const double> values, std::optional<Ink> ink) {
    const std::optional<PixelMap> pixels = PixelMap::of(*run.data->train.table, names);
    if (!pixels)
        return {};
    Shading image = pixels->picture(values, PixelMap::fullScale(values));
    image.ink = ink;
    Figure figure{.x = Axis::hidden(0, image.extent.width()),
                  .y = Axis::hidden(0, image.extent.height()),
                  .square = true,
                  .layers = {image}};
    const QString positive = isolated(label.positiveName);
    if (!ink)
        figure.layers.insert(figure.layers.end(), {Bars{Text::tr("For %1").arg(positive), Ink::Positive},
                                                   Bars{Text::tr("Against %1").arg(positive), Ink::Negative}});
    return figure;
}

/// A picture where the features are pixels, and otherwise bars for the strongest.
Figure effectsFigure(const Run& run, const Label& label, const QString& title, const QStringList& names,
                     const QStringList& labels, std::span<const double> values, std::optional<Ink> ink) {
    if (std::optional<Figure> picture = pictureFigure(run, label, names, values, ink)) {
        picture->note = title;
        return *picture;
    }
    QStringList shownLabels;
    std::vector<double> shown;
    for (const std::size_t index : largest(values, maxListedNames)) {
        shownLabels << labels[static_cast<qsizetype>(index)];
        shown.push_back(values[index]);
    }
    Figure figure = barFigure(title, shownLabels, shown, ink);
    figure.note = largestNote(shown.size(), values.size());
    return figure;
}

Figure buildWeights(const View& view, const Options&, const Job&) {
    const Run& run = *view.run;
    const QString title =
        run.fit->recipe.features.scaling != Scaling::None ? Text::tr("Weight after scaling") : Text::tr("Weight");
    if (hasClassWeights(view))
        return classWeightsFigure(run, title);
    const QStringList terms = run.fit->encoder.termNames();
    const LinearModel* linear = run.fit->model->linear();
    if (!linear) {
        const std::span<const double> importances = run.fit->model->importances();
        if (importances.empty())
            return {.message = run.state == Run::State::Training
                                   ? Text::tr("Importances come once training has ended.")
                                   : Text::tr("This model has no weights for single terms. Permutation importance "
                                              "shows what it relies on.")};
        Figure figure = effectsFigure(run, run.label(), Text::tr("Share of the fall in impurity"), terms, terms,
                                      importances, Ink::Accent);
        figure.title = Text::tr("Importances");
        return figure;
    }
    const std::vector<double>& weights = linear->weights;
    const std::optional<Figure> withPins = pinnedWeightsFigure(view, title);
    Figure figure = withPins ? *withPins : effectsFigure(run, run.label(), title, terms, terms, weights, {});
    if (const std::size_t zeros = std::ranges::count(weights, 0.0); zeros > 0)
        figure.note = joined({figure.note, Text::tr("%1 exactly zero").arg(formatCount(zeros))});
    return figure;
}

Figure buildImportance(const View& view, const Options&, const Job& job) {
    const Importances importances = permutationImportance(*view.run, job);
    const auto count = static_cast<qsizetype>(std::min(importances.columns.size(), maxListedNames));
    QStringList names;
    std::vector<double> drops;
    Segments spreads;
    Range range{0, 0};
    for (qsizetype i = 0; i < count; ++i) {
        const auto& [column, drop, deviation] = importances.columns[i];
        names << column;
        drops.push_back(drop);
        spreads.segments.append({drop - deviation, placeOf(i, count), drop + deviation, placeOf(i, count)});
        range.include(Range{drop - deviation, drop + deviation});
    }
    Figure figure = barFigure(hasManyClasses(view) ? Text::tr("Fall in mean AUC when shuffled")
                                                   : Text::tr("Fall in AUC when shuffled"),
                              names, drops, Ink::Accent);
    figure.x = axisOver(figure.x.title, range);
    figure.layers.emplace_back(spreads);
    figure.note = joined({largestNote(count, view.run->fit->encoder.inputs.size()),
                          Text::tr("Mean ± SD of %1 shuffles of %2 held-out rows")
                              .arg(formatCount(importances.repeats), formatCount(importances.rows))});
    return figure;
}

/// "log-odds 1.2, probability 0.769": the model's own score, and what the threshold is compared with.
QString scoreWords(const Fit& fit, double own, double raw) {
    QString first = rawScoreName(fit.model->scale()).toLower() + ' ' + formatNumber(own, 3);
    if (!showsProbability(fit.scale) || (fit.model->scale() == ScoreScale::Probability && fit.calibrations.empty()))
        return first;
    return (fit.calibrations.empty() ? Text::tr("%1, probability %2") : Text::tr("%1, calibrated probability %2"))
        .arg(first, formatScore(shownScore(fit.scale, raw)));
}

std::vector<OptionSpec> rowOptions(const View& view, const Options& chosen) {
    if (!hasManyClasses(view))
        return {};
    return {option(chosen, {"class",
                            Text::tr("Class"),
                            {{"likeliest", Text::tr("Its likeliest")},
                             {"true", Text::tr("Its true class")},
                             {"focus", Text::tr("In focus")}}})};
}

int explainedClass(const View& view, Row row, const QString& choice) {
    const ScoredRows& rows = *shownRows(view);
    const auto found = std::ranges::find(rows.rows, row);
    if (!rows.many || choice == "focus" || found == rows.rows.end())
        return view.run->rule().focus;
    const auto position = static_cast<Row>(found - rows.rows.begin());
    return choice == "true" ? rows.classAt(position)
                            : callsOf(rows.many->scores.at(Rows{position}), {}).front().reached;
}

Figure rowEffects(const View& view, Row row, int id, const Job& job) {
    const Run& run = *view.run;
    const Fit& fit = run.fitThatScored(view.subset, row);
    const Table& table = *shownRows(view)->table;
    const Label label = hasManyClasses(view) ? run.data->label.withFocus(id) : run.data->label;
    const Contributions parts = contributions(fit, table, row, job, id);
    QStringList names;
    QStringList labels;
    std::vector<double> effects;
    for (const Contribution& part : parts.features) {
        names << part.feature;
        labels << (part.cell.isEmpty() ? part.feature : isolated(part.feature) + " = " + isolated(part.cell));
        effects.push_back(part.effect);
    }
    Figure figure = effectsFigure(run, label, Text::tr("Change in %1").arg(rawScoreName(fit.model->scale()).toLower()),
                                  names, labels, effects, {});
    figure.note =
        joined({focusNote(label), figure.note, parts.additive ? QString() : Text::tr("The effects do not add up")});
    const auto rawScore = [&](const Table& rows, Row which) {
        return score(fit, rows, Rows{which}, job).of(id).front();
    };
    const double typical = rawScore(Table(typicalColumns(fit.encoder, 1), 1), 0);
    const QString caption =
        joined({Text::tr("A typical row: %1").arg(scoreWords(fit, parts.typical, typical)),
                Text::tr("%1: %2").arg(rowName(view, row), scoreWords(fit, parts.score, rawScore(table, row)))});
    figure.overlay = [caption](const Cursor&) { return Overlay{.caption = caption}; };
    return figure;
}

/// A slow model shows the row's score first.
Figure buildRow(const View& view, const Options& options, const Job& job) {
    const Row row = explainedRow(view);
    const int id = explainedClass(view, row, options["class"]);
    const Fit& fit = view.run->fitThatScored(view.subset, row);
    if (!takesAWhile(fit, fit.encoder.inputs.size()))
        return rowEffects(view, row, id, job);
    const ScoreMatrix own = fit.model->scoreRows(fit.encoder, *shownRows(view)->table, Rows{row}, job);
    const QString words = scoreWords(fit, own.of(id).front(), fit.calibrated(own).of(id).front());
    return {.message = Text::tr("%1: %2. Working out the effect of each feature…").arg(rowName(view, row), words),
            .next = [=](const Job& later) { return rowEffects(view, row, id, later); }};
}

FigureKind influenceKind(const QString& id, const QString& title, decltype(FigureKind::build) build) {
    return {.id = id,
            .title = title,
            .applies = [](const View& view) { return view.run && !view.run->fit->encoder.terms.empty(); },
            .needs = Text::tr("This model learns nothing from the features."),
            .build = build};
}

} // namespace

FigureKind weightsKind() {
    return influenceKind("weights", Text::tr("Weights"), buildWeights);
}

FigureKind importanceKind() {
    FigureKind kind = influenceKind("importance", Text::tr("Permutation importance"), buildImportance);
    kind.slow = true;
    return kind;
}

FigureKind rowKind() {
    FigureKind kind = influenceKind("row", Text::tr("One row explained"), buildRow);
    kind.options = rowOptions;
    kind.followsRow = true;
    return kind;
}

} // namespace cutpoint
