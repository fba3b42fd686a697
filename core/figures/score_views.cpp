#include "core/base/text.h"
#include "core/figures/kinds.h"
#include "core/figures/many_classes.h"
#include "core/figures/parts.h"
#include "core/figures/selection.h"
#include "core/figures/threshold_track.h"
#include "core/model/file_units.h"

#include <algorithm>

// The rows laid out by their scores: the histogram and the sigmoid.

namespace cutpoint {
namespace {

/// Each bin as a share of its class, so that a rare class is as tall as a common one. Negatives hang down.
QList<QRectF> classBars(const ThresholdTrack& track, const ThresholdTable& scores, bool positive) {
    const std::vector<std::size_t>& counts = positive ? track.positives : track.negatives;
    const auto total = static_cast<double>((positive ? scores.positives() : scores.negatives()).size());
    QList<QRectF> bars;
    for (std::size_t bin = 0; bin < counts.size(); ++bin) {
        const double share = static_cast<double>(counts[bin]) / total;
        if (counts[bin] > 0)
            bars.append({track.edge(bin), positive ? 0 : -share, track.edge(bin + 1) - track.edge(bin), share});
    }
    return bars;
}

QString outcomeCode(Outcome outcome) {
    return QStringList{Text::tr("TP"), Text::tr("FP"), Text::tr("FN"), Text::tr("TN")}[static_cast<int>(outcome)];
}

/// The parts of a class's bars on one side of the threshold.
Bars outcomeBars(const QList<QRectF>& bars, bool positive, bool called, double threshold, bool falling) {
    const Outcome outcome = outcomeOf(positive, called);
    Bars parts{outcomeCode(outcome), inkOf(outcome)};
    for (QRectF bar : bars) {
        if (called != falling)
            bar.setLeft(std::max(bar.left(), threshold));
        else
            bar.setRight(std::min(bar.right(), threshold));
        if (bar.width() > 0)
            parts.bars.append(bar);
    }
    return parts;
}

Figure buildScores(const View& view, const Options&, const Job&) {
    const ScoredRowsPtr rows = shownRows(view);
    const ThresholdTrack track = thresholdTrack(rows->thresholds, rows->rows.size() < 500 ? 20 : 50);
    const std::array bars{classBars(track, rows->thresholds, false), classBars(track, rows->thresholds, true)};
    Range heights{0, 0};
    for (const QRectF& bar : bars[0] + bars[1])
        heights.include(Range{bar.top(), bar.bottom()});

    Figure figure{.note = Text::tr("Above the line: %1").arg(isolated(view.run->label().positive)),
                  .x = axisOver(scoreName(rows->thresholds.scale()), {track.min, track.max}),
                  .y = axisOver(Text::tr("Share of class"), heights, Axis::Format::Percent)};
    figure.y.mirrored = true;
    figure.overlay = [bars, falling = track.falling, x = figure.x](const Cursor& cursor) {
        Layers layers;
        for (const bool called : {true, false})
            for (const bool positive : {true, false})
                layers.emplace_back(outcomeBars(bars[positive], positive, called, cursor.threshold, falling));
        layers.emplace_back(thresholdGuide(cursor, x));
        return Overlay{layers};
    };
    figure.pointer = Figure::Pointer::Span;
    figure.respond = [rows](const Gesture& gesture, const Cursor& cursor) -> Action {
        if (const auto* span = std::get_if<Span>(&gesture))
            return selectBetween(*rows, *span, cursor.threshold);
        return {};
    };
    return figure;
}

/// "z = −5.4 + 1.04 × income + …": the strongest terms, in the file's units.
QString formulaOf(const Fit& fit) {
    constexpr std::size_t maxTerms = 3;
    const LinearModel& scaled = *fit.model->linear();
    const LinearModel model = inFileUnits(fit.encoder, scaled);
    QString formula = "z = " + formatNumber(model.intercept, 3).replace(u'-', u'−');
    auto left = std::ranges::count_if(model.weights, [](double weight) { return weight != 0; });
    for (const std::size_t term : largest(scaled.weights, maxTerms)) {
        const double weight = model.weights[term];
        if (weight == 0)
            continue;
        formula +=
            QString(" %1 %2 × %3")
                .arg(weight < 0 ? "−" : "+", formatNumber(std::abs(weight), 3), isolated(fit.encoder.terms[term].name));
        --left;
    }
    if (left > 0)
        formula += Text::tr(" + %1 more").arg(formatCount(left));
    return hasProducts(fit.encoder) ? Text::tr("%1 (scaled terms)").arg(formula) : formula;
}

Figure buildSigmoid(const View& view, const Options&, const Job&) {
    constexpr double spread = 0.05;
    const Run& run = *view.run;
    if (run.scale() != ScoreScale::LogOdds)
        return {.message = Text::tr("This model's scores do not pass through a sigmoid."),
                .remedy = calibrationRemedy()};
    const ScoredRowsPtr rows = shownRows(view);
    auto points = std::make_shared<std::vector<QPointF>>(rows->rows.size());
    for (std::size_t i = 0; i < points->size(); ++i)
        (*points)[i] = {rows->scores[i], rows->labels[i] + spread * jitter(rows->rows[i])};
    Range range = rawRange(rows->thresholds).padded();
    range.include(Range{-4, 4});
    Line curve{.ink = Ink::Text};
    for (const double z : range.steps(401))
        curve.points.append({z, shownScore(ScoreScale::LogOdds, z)});

    Figure figure{.x = axisOver(Text::tr("Log-odds z"), range),
                  .y = axisOver(Text::tr("Probability"), Range{0, 1}.padded(spread)),
                  .layers = {curve, Cloud{rows, points, Cloud::Colouring::ByOutcome, positiveLegend(run.label()),
                                          run.label().negativeName}}};
    if (run.fit->model->linear() && run.fit->calibrations.empty())
        figure.note = formulaOf(*run.fit);
    figure.overlay = [range](const Cursor& cursor) {
        const double cut = std::clamp(rawCut(ScoreScale::LogOdds, cursor.threshold), range.min, range.max);
        return Overlay{Layers{Guide{.orientation = Qt::Horizontal, .at = cursor.threshold},
                              Guide{.at = cut, .stroke = Stroke::Dotted},
                              Dots{.points = {{cut, cursor.threshold}}, .shape = Dots::Shape::Handle}}};
    };
    figure.pointer = Figure::Pointer::Drag;
    figure.respond = [](const Gesture& gesture, const Cursor&) -> Action {
        if (const auto* drag = std::get_if<Drag>(&gesture))
            return SetThreshold{std::clamp(drag->at.y(), 0.0, 1.0)};
        return {};
    };
    return figure;
}

} // namespace

FigureKind scoresKind() {
    return {.id = "scores", .title = Text::tr("Score histogram"), .applies = hasRun, .build = inFocus<buildScores>};
}

FigureKind sigmoidKind() {
    return {.id = "sigmoid", .title = Text::tr("Sigmoid"), .applies = hasRun, .build = inFocus<buildSigmoid>};
}

} // namespace cutpoint
