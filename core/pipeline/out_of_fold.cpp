#include "core/numeric/parallel.h"
#include "core/pipeline/training.h"

#include <atomic>

namespace cutpoint {

void forEachFold(const Folding& folding, const Fit& like, const Job& job,
                 const std::function<void(int, const Job&)>& work) {
    std::atomic<int> done = 0;
    const auto step = [&](std::size_t fold) {
        work(static_cast<int>(fold), Job(&job));
        job.report(1.0 * ++done / folding.count);
    };
    job.report(0);
    // One forest keeps every core busy by itself; a stochastic solver keeps only one.
    constexpr std::size_t mostCellsSideBySide = 50'000'000;
    if (!like.forest() && folding.foldOf.size() * like.encoder.terms.size() <= mostCellsSideBySide) {
        parallelFor(folding.count, step);
        return;
    }
    for (int fold = 0; fold < folding.count; ++fold)
        step(fold);
}

void poolFold(const Folding& folding, int fold, std::span<const double> scores, Scores& pooled) {
    auto next = scores.begin();
    for (const Row position : folding.inside(fold))
        pooled[position] = *next++;
}

Scores outOfFoldScores(const Fit& fitted, const LabelledRows& rows, const QStringList& features, const Recipe& recipe,
                       const Job& job) {
    if (fitted.forest())
        return fitted.forest()->outOfBag;
    Recipe inner = recipe;
    inner.model.calibration = CalibrationKind::None;
    if (!fitted.linear()) // nothing was learned that could flatter the rows
        return score(fit(rows, features, inner, job), *rows.table, rows.rows, job);

    const Folding folding = Splitter(recipe).innerFolds(rows);
    Scores pooled(rows.rows.size());
    forEachFold(folding, fitted, job, [&](int fold, const Job& step) {
        const Split split = folding.split(rows, fold);
        poolFold(folding, fold, score(fit(split.train, features, inner, step), *rows.table, split.test.rows, step),
                 pooled);
    });
    return pooled;
}

Scores calibrate(Fit& fit, const LabelledRows& rows, const QStringList& features, const Recipe& recipe,
                 const Job& job) {
    if (recipe.model.calibration == CalibrationKind::None || recipe.model.kind == ModelKind::Baseline || job.stopped())
        return {};
    Scores scores = outOfFoldScores(fit, rows, features, recipe, job);
    if (job.stopped())
        return {};
    fit.calibration = fitCalibration(recipe.model.calibration, scores, rows.labels);
    fit.scale = fit.calibration.scale(fit.scale);
    fit.calibration.apply(scores);
    return scores;
}

} // namespace cutpoint
