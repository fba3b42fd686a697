#include "core/base/text.h"
#include "core/families/kernel/kernel_settings.h"
#include "core/figures/boundary_marks.h"
#include "core/model/one_vs_rest.h"
#include "core/model/penalty.h"

// An SVM's margin lines and support vectors, for the class in focus.

namespace cutpoint {
namespace {

/// Positions among the training rows. A linear model keeps none: they are those on or inside its margin lines.
Rows supportVectors(const Run& run, const Job& job) {
    constexpr double onTheLine = 1 + 1e-3;
    const Fit& fit = *run.fit;
    const ModelPtr model = OneVsRest::twoClassModels(*fit.model)[run.train->many ? run.rule().focus : 0];
    if (hasKernel(fit.recipe))
        return model->heldRows();
    const ScoredRows& train = *run.train;
    const Scores margins =
        fit.calibrations.empty() ? train.scores : model->scoreRows(fit.encoder, *train.table, train.rows, job).binary();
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

} // namespace

BoundaryMarks marginMarks(const BoundaryScene& scene) {
    constexpr std::size_t mostRinged = 400;
    const Run& run = *scene.view.run;
    if (run.fit->family->loss != LossKind::Hinge)
        return {};
    BoundaryMarks marks{.note = svmSettingsNote(run)};
    // Only Platt's curve for two classes maps each margin to a score of its own.
    if (run.fit->calibrations.empty() || (run.fit->calibrationKind() == CalibrationKind::Platt && !run.train->many))
        marks.still.emplace_back(marginLines(run, scene.scores));
    if (run.state == Run::State::Training)
        return marks;

    const Rows support = supportVectors(run, scene.job);
    marks.note = joined({marks.note, Text::tr("Support vectors: %1").arg(formatCount(support.size()))});
    if (support.size() > mostRinged)
        return marks;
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
