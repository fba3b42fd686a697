#include "core/pipeline/cross_validation.h"

#include "core/base/text.h"
#include "core/base/warning_codes.h"
#include "core/experiment/keys.h"
#include "core/features/gaps.h"
#include "core/model/log_odds.h"
#include "core/pipeline/prepared.h"

#include <QCborValue>
#include <QJsonObject>

namespace cutpoint {
namespace {

/// The run keeps the model of every fold.
void requireRoomFor(std::size_t folds, const Model& model) {
    constexpr std::size_t fewFolds = 100;
    constexpr std::size_t maxBytes = 1'000'000'000;
    if (folds <= fewFolds)
        return;
    const std::size_t room =
        std::max<std::size_t>(fewFolds, maxBytes / QCborValue::fromJsonValue(model.save()).toCbor().size());
    if (folds > room)
        throw tooManyFolds(Text::tr("That would take %1 fits, and the memory holds %2 models of this size.")
                               .arg(formatCount(folds), formatCount(room)));
}

} // namespace

FoldFits fitFolds(const Run& run, const Splits& splits, const Recipe& recipe, const Job& job) {
    const LabelledRows& all = run.data->train;
    requireRoomFor(splits.size(), *run.fit->model);
    FoldFits folds{std::vector<FitPtr>(splits.size()), std::vector<ScoreMatrix>(splits.size())};
    forEachSplit(splits, *run.fit->family, run.fit->encoder.terms.size(), job, [&](std::size_t fold, const Job& step) {
        if (step.stopped())
            return;
        folds.fits[fold] = std::make_shared<Fit>(fit(all.at(splits[fold].train), run.data->features, recipe, step));
        folds.scores[fold] = score(*folds.fits[fold], *all.table, all.at(splits[fold].test).rows, step);
    });
    return job.stopped() ? FoldFits() : std::move(folds);
}

void evaluateFolds(Run& run, const Splits& splits, FoldFits folds) {
    const LabelledRows& all = run.data->train;
    // Folds may have chosen families whose scores are on different scales.
    for (std::size_t fold = 0; fold < splits.size(); ++fold)
        folds.scores[fold] = rescaled(std::move(folds.scores[fold]), folds.fits[fold]->scale, run.fit->scale);
    PartialScores tested = pooled(splits, folds.scores);
    run.test = scoredRows(all.at(tested.positions), std::move(tested.scores), run.fit->scale);
    run.folds.clear();
    for (std::size_t fold = 0; fold < splits.size(); ++fold)
        run.folds.push_back(
            {scoredRows(all.at(splits[fold].test), std::move(folds.scores[fold]), run.fit->scale), folds.fits[fold]});
}

std::vector<Probed> foldProbes(const Run& run, std::size_t maxRows, const Job& job) {
    std::vector<Probed> probes;
    for (const Fold& fold : run.folds) {
        const LabelledRows rows = fold.test->labelled();
        probes.push_back(
            {fold.fit.get(), makeProbe(fold.fit->encoder, rows, Subset::Test, maxRows / run.folds.size() + 1, job)});
    }
    return probes;
}

Warnings foldWarnings(const Run& run) {
    Warnings warnings;
    for (std::size_t index = 0; index < run.folds.size() && warnings.empty(); ++index) {
        const Fold& fold = run.folds[index];
        addWarningsAbout(Text::tr("Fold %1").arg(index + 1),
                         unseenLevelWarnings(fold.fit->encoder, *fold.test->table, fold.test->rows), warnings);
    }
    if (!run.folds.empty() && leavesOneOut(run.data->train, run.folds.size()) && run.test->ranking.rocAuc < 0.5)
        warnings.push_back({warning_codes::fewHeldOut,
                            Text::tr("Leaving a row out tilts the training rows against its class, so a model that "
                                     "has found nothing does worse than chance. Ten folds do not have this fault."),
                            Remedy{Text::tr("Use ten folds"), keys::validationFolds, 10}});
    return warnings;
}

} // namespace cutpoint
