#include "core/pipeline/cross_validation.h"
#include "core/pipeline/pipeline.h"

namespace cutpoint {
namespace {

/// The fit as it stood at an epoch. It keeps its checkpoints, and the calibration of the finished model.
FitPtr fitAtEpoch(const Fit& fit, int epoch) {
    auto earlier = std::make_shared<Fit>(fit);
    if (auto* forest = std::get_if<ForestFit>(&earlier->model)) {
        forest->forest.trees.resize(epoch);
    } else if (auto& linear = std::get<LinearFit>(earlier->model); epoch < linear.epochs) {
        const Checkpoint& checkpoint = checkpointAt(linear, epoch);
        linear.model = checkpoint.model;
        linear.epochs = checkpoint.epoch;
        linear.objective = checkpoint.objective.value_or(linear.objective);
        linear.termination = Termination::Stopped;
    }
    return earlier;
}

/// `votes` are the scores that the history kept for these rows, if any.
Scores scoresAtEpoch(const Fit& fit, const LabelledRows& rows, Subset subset, int epoch, std::span<const double> votes,
                     const Job& job) {
    if (!votes.empty())
        return {votes.begin(), votes.end()};
    const Probe everyRow = makeProbe(fit.encoder, rows, subset, rows.rows.size(), job);
    return std::move(stagedScores(fit, everyRow, {&epoch, 1}, job).front());
}

std::vector<FoldScores> foldsAtEpoch(const Run& run, const Epoch& epoch, const Job& job) {
    std::vector<FoldScores> folds;
    std::span<const double> votes = epoch.test->votes;
    for (const Fold& fold : run.folds) {
        const LabelledRows rows{fold.test->table, fold.test->rows, fold.test->labels};
        const std::size_t kept = votes.empty() ? 0 : rows.rows.size();
        folds.push_back({fitAtEpoch(*fold.fit, epoch.epoch),
                         scoresAtEpoch(*fold.fit, rows, Subset::Test, epoch.epoch, votes.first(kept), job)});
        votes = votes.subspan(kept);
    }
    return folds;
}

} // namespace

RunPtr rewound(const RunPtr& run, std::size_t entry, const Job& job) {
    const RunPtr& whole = run->whole ? run->whole : run;
    const auto earlier = std::make_shared<Run>(*whole);
    earlier->tuning = run->tuning;
    if (entry + 1 >= whole->history.size())
        return earlier;

    const Epoch& epoch = *whole->history[entry];
    const Fit& fit = *whole->fit;
    const auto scoredThen = [&](const LabelledRows& rows, Subset subset, const EpochScores& kept) {
        return scoredRows(rows, scoresAtEpoch(fit, rows, subset, epoch.epoch, kept.votes, job), fit.scale);
    };
    earlier->whole = whole;
    earlier->rewoundTo = entry;
    earlier->fit = fitAtEpoch(fit, epoch.epoch);
    earlier->train = scoredThen(whole->data->train, Subset::Train, epoch.train);
    if (whole->data->test)
        earlier->test = scoredThen(*whole->data->test, Subset::Test, *epoch.test);
    if (!whole->folds.empty())
        evaluateFolds(*earlier, foldsAtEpoch(*whole, epoch, job));
    return earlier;
}

} // namespace cutpoint
