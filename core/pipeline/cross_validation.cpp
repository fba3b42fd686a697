#include "core/pipeline/cross_validation.h"

#include "core/base/text.h"
#include "core/pipeline/prepared.h"

namespace cutpoint {

std::vector<FoldScores> fitFolds(const Run& run, const Job& job) {
    std::vector<FoldScores> folds(run.folding.count);
    forEachFold(run.folding, *run.fit, job, [&](int fold, const Job& step) {
        if (step.stopped())
            return;
        const Split split = run.folding.split(run.data->train, fold);
        const FitPtr fitted = std::make_shared<Fit>(fit(split.train, run.data->features, run.recipe, step));
        folds[fold] = {fitted, score(*fitted, *split.test.table, split.test.rows, step)};
    });
    if (job.stopped())
        folds.clear();
    return folds;
}

void evaluateFolds(Run& run, std::vector<FoldScores> folds) {
    const LabelledRows& all = run.data->train;
    Scores pooled(all.rows.size());
    run.folds.clear();
    for (int fold = 0; fold < run.folding.count; ++fold) {
        auto& [fit, scores] = folds[fold];
        poolFold(run.folding, fold, scores, pooled);
        Fold evaluated{scoredRows(all.at(run.folding.inside(fold)), std::move(scores), fit->scale), fit};
        if (const LinearFit* linear = fit->linear()) {
            evaluated.converged = linear->termination == Termination::Converged;
            evaluated.epochs = linear->epochs;
        } else if (fit->forest()) {
            evaluated.epochs = static_cast<int>(fit->forest()->forest.trees.size());
        }
        run.folds.push_back(std::move(evaluated));
    }
    run.test = scoredRows(all, std::move(pooled), run.fit->scale);
}

std::vector<Probed> foldProbes(const Run& run, std::size_t most, const Job& job) {
    std::vector<Probed> probes;
    for (const Fold& fold : run.folds) {
        const LabelledRows rows{fold.test->table, fold.test->rows, fold.test->labels};
        probes.push_back(
            {fold.fit.get(), makeProbe(fold.fit->encoder, rows, Subset::Test, most / run.folds.size() + 1, job)});
    }
    return probes;
}

Warnings unseenInFolds(const Run& run) {
    Warnings warnings;
    for (std::size_t index = 0; index < run.folds.size() && warnings.empty(); ++index) {
        const Fold& fold = run.folds[index];
        Warnings found = fold.fit->encoder.warningsFor(*fold.test->table, fold.test->rows);
        std::erase_if(found, [](const Warning& warning) { return warning.code != "unseen-level"; });
        addWarningsAbout(Text::tr("Fold %1").arg(index + 1), found, warnings);
    }
    return warnings;
}

} // namespace cutpoint
