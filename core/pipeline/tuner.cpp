#include "core/pipeline/tuner.h"

#include "core/families/list.h"
#include "core/features/products.h"
#include "core/settings/fields.h"

#include <algorithm>
#include <atomic>

namespace cutpoint {
namespace {

ScoreMatrix finalScores(const Fit& fit, const Probe& probe, const Job& job) {
    const int last = fit.progress().steps;
    return std::move(fit.model->stagedScores(*probe.x, {&last, 1}, probe.trainingPositions, job).front());
}

TrialScores trialScores(const Fit& fit, const Probe& probe, const ScoreMatrix& raw) {
    if (probe.rows.classes.classCount() > 2) {
        const ClassSummary summary = summariseClasses(raw, probe.rows.classes);
        return {trainingLoss(fit, raw, probe.rows.classes), summary.accuracy, summary.rocAuc, summary.averagePrecision};
    }
    const ThresholdTable table(raw.binary(), probe.rows.classes.binary(), fit.scale);
    const Ranking ranking = rankOrder(table);
    return {trainingLoss(fit, raw, probe.rows.classes),
            valueOf(Metric::Accuracy, table.at(defaultThreshold(fit.scale))), ranking.rocAuc, ranking.averagePrecision};
}

} // namespace

TrialRunner::TrialRunner(LabelledRows train, LabelledRows test, const QStringList& features, const Job& job)
    : train_(std::move(train)), test_(std::move(test)), features_(features), job_(&job) {}

Trials TrialRunner::run(const Candidates& candidates, const std::function<void(std::size_t, const Fit&)>& onTrial) {
    Trials trials(candidates.recipes.size());
    for (std::size_t index = 0; index < trials.size() && !job_.stopped(); ++index) {
        Recipe recipe = inForce(candidates.recipes[index]);
        recipe.model.calibration = CalibrationKind::None;
        try {
            trials[index] = tryRecipe(recipe, candidates);
        } catch (const InputError&) {
            // A degree may be too large for memory, but something must work.
            if (index + 1 == trials.size() &&
                std::ranges::none_of(trials, [](const auto& trial) { return trial.has_value(); }))
                throw;
            continue;
        }
        if (onTrial)
            onTrial(index, *last_);
    }
    return trials;
}

Trial TrialRunner::tryRecipe(const Recipe& recipe, const Candidates& candidates) {
    if (const EncodingPlan plan(recipe); !encoded_ || encoded_->plan != plan) {
        // The old matrix goes before the new one is made.
        encoded_ = probed_ = nullptr;
        trainProbe_ = {};
        encoded_ = encodeTraining(train_, features_, plan, job_);
    }
    const ChosenRecipe choices = choose(encoded_, train_, features_, recipe, job_);
    if (choices.encoded != probed_) {
        probed_ = choices.encoded;
        last_.reset();
        trainProbe_ = makeProbe(probed_->encoder, train_, Subset::Train, train_.rows.size(), job_,
                                MatrixPtr(probed_, &probed_->x));
        if (!test_.rows.empty())
            testProbe_ = makeProbe(probed_->encoder, test_, Subset::Test, test_.rows.size(), job_);
    }
    const bool continues = candidates.warmStart && last_ && last_->family == &familyOf(choices.recipe);
    last_ = train(choices, train_, job_, continues ? last_->model.get() : nullptr);
    Trial trial{.converged = !last_->progress().warning};
    if (!candidates.keepsScores)
        trial.train = trialScores(*last_, trainProbe_, finalScores(*last_, trainProbe_, job_));
    if (testProbe_) {
        ScoreMatrix raw = finalScores(*last_, *testProbe_, job_);
        trial.test = trialScores(*last_, *testProbe_, raw);
        if (candidates.keepsScores)
            trial.heldOut = {std::move(raw), testProbe_->rows.classes, last_->scale};
    }
    return trial;
}

Trials meanTrials(const std::vector<Trials>& splits) {
    Trials means(splits.front().size());
    for (std::size_t index = 0; index < means.size(); ++index) {
        if (!std::ranges::all_of(splits, [&](const Trials& trials) { return trials[index].has_value(); }))
            continue;
        Trial& mean = means[index].emplace();
        for (const auto subset : {&Trial::train, &Trial::test})
            for (const auto metric :
                 {&TrialScores::loss, &TrialScores::accuracy, &TrialScores::rocAuc, &TrialScores::averagePrecision}) {
                double sum = 0;
                for (const Trials& trials : splits)
                    sum += (*trials[index].*subset.*metric).value_or(NAN);
                mean.*subset.*metric = std::isfinite(sum) ? std::optional(sum / splits.size()) : std::nullopt;
            }
        for (const Trials& trials : splits) {
            mean.converged = mean.converged && trials[index]->converged;
            if (const HeldOutScores& part = trials[index]->heldOut; mean.heldOut.scores.empty()) {
                mean.heldOut = part;
            } else {
                mean.heldOut.scores.append(part.scores);
                mean.heldOut.classes.append(part.classes);
            }
        }
    }
    return means;
}

Trials tryOnSplits(const Candidates& candidates, const LabelledRows& rows, const Splits& splits,
                   const QStringList& features, const Job& job) {
    std::vector<Trials> trials(splits.size());
    std::atomic<std::size_t> done = 0;
    // The terms are not known yet, so each column counts as one number.
    double terms = 0;
    for (const Recipe& recipe : candidates.recipes)
        terms = std::max(terms, termCount(features.size(), recipe.features));
    // Progress goes by fits, not by splits.
    forEachSplit(splits, familyOf(candidates.recipes.front()), static_cast<std::size_t>(std::min(terms, 1e9)),
                 Job(&job), [&](std::size_t index, const Job& step) {
                     trials[index] =
                         TrialRunner(rows.at(splits[index].train), rows.at(splits[index].test), features, step)
                             .run(candidates, [&](std::size_t, const Fit&) {
                                 job.report(1.0 * ++done / (splits.size() * candidates.recipes.size()));
                             });
                 });
    return meanTrials(trials);
}

} // namespace cutpoint
