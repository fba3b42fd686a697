#include "core/pipeline/out_of_fold.h"

#include "core/base/index_range.h"
#include "core/numeric/parallel.h"
#include "core/pipeline/training.h"
#include "core/settings/fields.h"

#include <atomic>

namespace cutpoint {

void forEachSplit(const Splits& splits, const ModelFamily& family, std::size_t terms, const Job& job,
                  const std::function<void(std::size_t, const Job&)>& work) {
    std::atomic<std::size_t> done = 0;
    const auto step = [&](std::size_t index) {
        work(index, Job(&job));
        job.report(1.0 * ++done / splits.size());
    };
    job.report(0);
    constexpr std::size_t maxCellsSideBySide = 10'000'000;
    if (!family.steps.ensemble &&
        (splits.back().train.size() + splits.back().test.size()) * terms <= maxCellsSideBySide) {
        parallelFor(splits.size(), step);
        return;
    }
    for (std::size_t index = 0; index < splits.size(); ++index)
        step(index);
}

PartialScores pooled(const Splits& splits, std::span<const ScoreMatrix> parts) {
    std::vector<bool> tested;
    for (const Split& split : splits) {
        tested.resize(std::max<std::size_t>(tested.size(), split.test.back() + 1));
        for (const Row position : split.test)
            tested[position] = true;
    }
    PartialScores all{.scores = {tested.size(), parts.front().classCount()}};
    for (std::size_t index = 0; index < splits.size(); ++index)
        all.scores.place(splits[index].test, parts[index]);
    for (Row position = 0; position < tested.size(); ++position)
        if (tested[position])
            all.positions.push_back(position);
    if (all.positions.size() < tested.size())
        all.scores = all.scores.at(all.positions);
    return all;
}

TuningSource tuningSource(const Fit& fit, const LabelledRows& rows) {
    if (!fit.family->input(fit.recipe).usesFeatures())
        return TuningSource::TrainingRows;
    // A tree that has not seen a row may have seen the rest of its group, or later rows.
    if (rows.groups || rows.times || !fit.family->tunesOutOfBag)
        return TuningSource::InnerFolds;
    return fit.family->tunesOutOfBag(fit, rows.classes) ? TuningSource::OutOfBag : TuningSource::InnerFolds;
}

PartialScores outOfFoldScores(const Fit& fitted, const LabelledRows& rows, const QStringList& features,
                              const Job& job) {
    if (const TuningSource source = tuningSource(fitted, rows); source != TuningSource::InnerFolds)
        return {indexRange(rows.rows.size()),
                source == TuningSource::OutOfBag
                    ? *fitted.model->outOfSampleScores()
                    : fitted.model->scoreRows(fitted.encoder, *rows.table, rows.rows, job)};
    // A model that was stopped is judged by models that get no further.
    Recipe inner = fitted.progress().termination == Termination::Stopped
                       ? endingAt(fitted.recipe, fitted.progress().steps)
                       : fitted.recipe;
    inner.model.calibration = CalibrationKind::None;
    const Splits splits = Splitter(inner).innerFolds(rows);
    std::vector<ScoreMatrix> parts(splits.size());
    forEachSplit(splits, *fitted.family, fitted.encoder.terms.size(), job, [&](std::size_t index, const Job& step) {
        const Split& split = splits[index];
        parts[index] =
            score(fit(rows.at(split.train), features, inner, step), *rows.table, rows.at(split.test).rows, step);
    });
    return pooled(splits, parts);
}

} // namespace cutpoint
