#include "core/base/text.h"
#include "core/data/generators.h"
#include "core/figures/clouds.h"
#include "core/figures/kinds.h"
#include "core/figures/parts.h"
#include "core/figures/teaching/plane_kind.h"
#include "core/pipeline/refits.h"

// Bias and variance: the boundaries of one model on many draws of the rows.

namespace cutpoint {
namespace {

/// The boundary of the Bayes classifier. The slice may have the generator's two columns either way round.
QList<QLineF> bestBoundary(const Run& run, const ChosenSlice& chosen, const Job& job) {
    const Surface grid = surfaceOver(chosen.plane.x, chosen.plane.y, run.train->many ? 72 : 120);
    std::vector<QPointF> points = grid.centres();
    if (&chosen.x != &run.data->train.table->columns().front())
        std::ranges::transform(points, points.begin(), &QPointF::transposed);
    return bordersOf({grid, bestScores(run.recipe.data, points, job)})(0);
}

QString errorsCaption(const RefitStudy& study) {
    return joined({Text::tr("Error of one fit %1").arg(formatPercent(study.error)),
                   Text::tr("of their mean %1").arg(formatPercent(study.errorOfMean)),
                   study.bestError ? Text::tr("best possible %1").arg(formatPercent(study.bestError)) : QString(),
                   Text::tr("A fit and the mean differ on %1").arg(formatPercent(study.disagreement))});
}

Figure buildVariance(const View& view, const Options& options, const Job& job) {
    const Run& run = view.run->unwound();
    const ChosenSlice chosen(run, options, job);
    const Plane& plane = chosen.plane;
    const Surface grid = plane.classScores(*run.fit).grid;
    const Table cells = sliceTable(chosen.x, &chosen.y, grid.centres(), run.fit->encoder);
    const bool fresh = options["draws"] == "fresh";
    const RefitStudy study = refitStudy(run, fresh ? Draws::Fresh : Draws::Resample, job, &cells);
    const double threshold = run.fit->defaultThreshold();

    Figure figure{.note = joined({Text::tr("Errors on %1").arg(study.judgedOn), plane.note}),
                  .x = plane.x,
                  .y = plane.y,
                  .square = plane.square};
    figure.layers.emplace_back(blankBackdrop());
    std::ranges::move(sampleSpecks(run, plane, 400), std::back_inserter(figure.layers));
    const QString name = (fresh ? Text::tr("%1 fresh draws") : Text::tr("%1 resamples")).arg(refitCount);
    for (const ScoreMatrix& scores : study.onGrid)
        figure.layers.emplace_back(Segments{name, Ink::Accent, bordersOf({grid, scores})(threshold), Stroke::Faint});
    figure.layers.emplace_back(
        Segments{Text::tr("Their mean"), Ink::Accent, bordersOf({grid, study.meanOnGrid})(threshold)});
    if (study.bestError)
        figure.layers.emplace_back(
            Segments{Text::tr("Best possible"), Ink::Text, bestBoundary(run, chosen, job), Stroke::Dashed});
    figure.overlay = [caption = errorsCaption(study), threshold,
                      many = run.train->many != nullptr](const Cursor& cursor) {
        const bool moved =
            many ? cursor.decision.value || cursor.decision.confidence || cursor.decision.rule != Rule::None
                 : cursor.threshold != threshold;
        const QString calls =
            many ? Text::tr("By the likeliest class") : Text::tr("At threshold %1").arg(formatNumber(threshold));
        return Overlay{.caption = joined({moved ? calls : QString(), caption})};
    };
    return figure;
}

std::vector<OptionSpec> varianceOptions(const View& view, const Options& chosen) {
    std::vector<OptionSpec> offers = planeOptions(view, chosen);
    if (hasKnownTruth(*view.run))
        offers.push_back(option(
            chosen,
            {"draws", Text::tr("Draws"), {{"fresh", Text::tr("Fresh draws")}, {"resample", Text::tr("Resamples")}}}));
    return offers;
}

} // namespace

FigureKind varianceKind() {
    FigureKind kind = planeKind("variance", Text::tr("Bias and variance"));
    kind.slow = true;
    kind.options = varianceOptions;
    kind.build = buildVariance;
    return kind;
}

} // namespace cutpoint
