#include "core/base/index_range.h"
#include "core/numeric/parallel.h"
#include "core/pipeline/class_rule.h"
#include "core/pipeline/cross_validation.h"
#include "core/pipeline/pipeline.h"

namespace cutpoint {
namespace {

/// The fit as it stood at an epoch. It keeps the calibration of the finished model.
FitPtr fitAtEpoch(const Fit& fit, int epoch) {
    const auto earlier = std::make_shared<Fit>(fit);
    earlier->model = fit.model->atStep(epoch);
    return earlier;
}

ScoreMatrix scoresAtEpoch(const Fit& fit, const LabelledRows& rows, Subset subset, int epoch, const Job& job) {
    const Probe everyRow = makeProbe(fit.encoder, rows, subset, rows.rows.size(), job,
                                     subset == Subset::Train ? fit.matrix.lock() : nullptr);
    return fit.calibrated(
        std::move(fit.model->stagedScores(*everyRow.x, {&epoch, 1}, everyRow.trainingPositions, job).front()));
}

FoldFits foldsAtEpoch(const Run& run, const Epoch& epoch, const Job& job) {
    FoldFits folds;
    const ScoreMatrix& kept = epoch.test->kept; // one fold after another
    Row first = 0;
    for (const Fold& fold : run.folds) {
        const Rows positions = indexRange(fold.test->rows.size(), first);
        first += positions.size();
        folds.fits.push_back(fitAtEpoch(*fold.fit, epoch.epoch));
        folds.scores.push_back(kept.empty()
                                   ? scoresAtEpoch(*fold.fit, fold.test->labelled(), Subset::Test, epoch.epoch, job)
                                   : kept.at(positions));
    }
    return folds;
}

} // namespace

RunPtr rewound(const RunPtr& run, std::size_t entry, const Job& job) {
    const RunPtr& whole = run->whole ? run->whole : run;
    const auto earlier = std::make_shared<Run>(*whole);
    if (!whole->tuning)
        earlier->tuning = run->tuning; // they may have been asked for since it was rewound
    if (entry + 1 >= whole->history.size())
        return withRule(earlier, run->rule());

    const Epoch& epoch = *whole->history[entry];
    const Fit& fit = *whole->fit;
    const auto scoredThen = [&](const LabelledRows& rows, Subset subset, const EpochScores& then) {
        return scoredRows(rows, then.kept.empty() ? scoresAtEpoch(fit, rows, subset, epoch.epoch, job) : then.kept,
                          fit.scale);
    };
    earlier->whole = whole;
    earlier->rewoundTo = entry;
    parallelFor(2, [&](std::size_t half) {
        if (half == 0) {
            earlier->train = scoredThen(whole->data->train, Subset::Train, epoch.train);
            return;
        }
        earlier->fit = fitAtEpoch(fit, epoch.epoch);
        if (whole->data->test)
            earlier->test = scoredThen(*whole->data->test, Subset::Test, *epoch.test);
    });
    if (!whole->folds.empty())
        evaluateFolds(*earlier, *whole->splits, foldsAtEpoch(*whole, epoch, job));
    return withRule(earlier, run->rule());
}

} // namespace cutpoint
