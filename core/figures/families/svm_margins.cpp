#include "core/base/text.h"
#include "core/families/kernel/kernel_settings.h"
#include "core/figures/boundary_marks.h"
#include "core/figures/many_classes.h"
#include "core/model/one_vs_rest.h"
#include "core/model/penalty.h"

// An SVM's margin lines and support vectors, for the class in focus.

namespace cutpoint {
namespace {

bool isSvm(const View& view) {
    return view.run && view.run->fit->family->loss == LossKind::Hinge;
}

ModelPtr modelInFocus(const Run& run) {
    return OneVsRest::twoClassModels(*run.fit->model)[run.train->many ? run.rule().focus : 0];
}

/// Of the training rows, before any calibration.
Scores trainingMargins(const Run& run, const Job& job) {
    const ScoredRows& train = *run.train;
    return run.fit->calibrations.empty()
               ? train.scores
               : modelInFocus(run)->scoreRows(run.fit->encoder, *train.table, train.rows, job).binary();
}

/// Positions among the training rows. A linear model keeps none: they are those on or inside its margin lines.
Rows supportVectors(const Run& run, const Job& job) {
    constexpr double onTheLine = 1 + 1e-3;
    if (hasKernel(run.fit->recipe))
        return modelInFocus(run)->heldRows();
    const ScoredRows& train = *run.train;
    const Scores margins = trainingMargins(run, job);
    Rows support;
    for (Row position = 0; position < margins.size(); ++position)
        if (margins[position] * (train.labels[position] ? 1 : -1) <= onTheLine)
            support.push_back(position);
    return support;
}

/// Where the margin is −1 and 1.
Segments marginLines(const Run& run, const Surface& scores) {
    Scores levels{-1, 1};
    if (!run.fit->calibrations.empty())
        run.fit->calibrations.front().apply(levels);
    return {Text::tr("Margin ±1"), Ink::Text, scores.contour(levels[0]) + scores.contour(levels[1]), Stroke::Dashed};
}

QString svmSettingsNote(const Run& run) {
    const Recipe& recipe = run.fit->recipe;
    const QString cost = formatNumber(Penalty::of(recipe).equivalentC(run.data->train.rows.size()), 2);
    return hasKernel(recipe) ? Text::tr("C = %1, gamma = %2").arg(cost, formatNumber(gammaOption().in(recipe), 2))
                             : Text::tr("C = %1").arg(cost);
}

/// The training rows along the margin, each class on a line of its own. It needs no plane, so it serves any data.
Figure buildMargins(const View& view, const Options&, const Job& job) {
    constexpr std::size_t maxRows = 1000;
    const Run& run = *view.run;
    const ScoredRows& train = *run.train;
    const Scores margins = trainingMargins(run, job);
    const Rows support = supportVectors(run, job);
    const Label label = run.label();
    const std::array inks{Ink::Negative, Ink::Positive};
    std::array<QList<QPointF>, 2> vectors;
    std::array<QList<QPointF>, 2> others;
    Range range = bulkRange(margins);
    range.include({-1.3, 1.3});
    const Rows shown = samplePositions(train.labelled().classes, maxRows);
    for (const Row position : shown) {
        const bool positive = train.labels[position];
        (std::ranges::binary_search(support, position) ? vectors : others)[positive].append(
            {margins[position], positive + 0.38 * jitter(train.rows[position])});
    }
    Figure figure{.note = joined({focusNote(run),
                                  Text::tr("Large marks: %1 of %2 training rows")
                                      .arg(formatCount(support.size()), formatCount(margins.size())),
                                  shown.size() < margins.size() ? Text::tr("a sample is shown") : QString()}),
                  .x = axisOver(Text::tr("Margin"), range.padded()),
                  .y = listAxis({label.positiveName, label.negativeName})};
    figure.layers.emplace_back(Area{{}, Ink::Muted, {{-1, -0.5}, {1, -0.5}, {1, 1.5}, {-1, 1.5}}});
    for (const double at : {-1, 0, 1})
        figure.layers.emplace_back(Guide{.at = at, .stroke = at == 0 ? Stroke::Solid : Stroke::Dashed});
    for (const int side : {0, 1}) {
        figure.layers.emplace_back(Dots{{}, inks[side], others[side], Dots::Shape::Speck});
        figure.layers.emplace_back(Dots{{}, inks[side], vectors[side]});
    }
    return figure;
}

} // namespace

FigureKind marginsKind() {
    return {.id = "margins",
            .title = Text::tr("Support vectors"),
            .applies = isSvm,
            .needs = Text::tr("Only an SVM has support vectors."),
            .build = buildMargins};
}

BoundaryMarks marginMarks(const BoundaryScene& scene) {
    const Run& run = *scene.view.run;
    // With more features than axes they lie all over the plot, and would hide it.
    const std::size_t maxRinged = run.data->features.size() <= 2 ? 400 : 100;
    if (!isSvm(scene.view) || scene.scores.values.empty())
        return {};
    BoundaryMarks marks{.note = joined({focusNote(run), svmSettingsNote(run)})};
    // Only Platt's curve for two classes maps each margin to a score of its own.
    if (run.fit->calibrations.empty() || (run.fit->calibrationKind() == CalibrationKind::Platt && !run.train->many))
        marks.still.emplace_back(marginLines(run, scene.scores));
    if (run.state == Run::State::Training)
        return marks;

    const Rows support = supportVectors(run, scene.job);
    marks.note = joined({marks.note, Text::tr("Support vectors: %1").arg(formatCount(support.size()))});
    if (support.size() > maxRinged) {
        marks.note = Text::tr("%1, too many to ring").arg(marks.note);
        return marks;
    }
    const Points places = scene.plane.place(run.train);
    Dots rings{Text::tr("Support vector"), Ink::Muted, {}, Dots::Shape::Halo};
    // Specks stand for the training rows where only held-out ones are shown.
    const ClassIds& classes = run.data->train.classes;
    std::map<int, QList<QPointF>> specks;
    for (const Row position : support) {
        if (const QPointF place = (*places)[position]; !std::isnan(place.x() + place.y())) {
            rings.points << place;
            specks[classes[position]] << place;
        }
    }
    marks.still.emplace_back(std::move(rings));
    for (const auto& [id, points] : specks)
        marks.still.emplace_back(Dots{{}, classInk(id, classes.classCount()), points, Dots::Shape::Speck});
    return marks;
}

} // namespace cutpoint
