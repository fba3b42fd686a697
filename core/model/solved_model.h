#pragma once

#include "core/model/solver_summary.h"
#include "core/numeric/parallel.h"
#include "core/optimise/solver_run.h"

namespace cutpoint {

/// A model that a solver has trained. It keeps the weights of earlier epochs, and so can be rewound.
template <class Weights>
class SolvedModel : public Model {
public:
    ScoreMatrix score(const DesignMatrix& x, const Job& job) const final { return scoreWith(run_.model, x, job); }

    ModelPtr atStep(int epoch) const final {
        if (epoch >= run_.epochs)
            return shared_from_this();
        const EpochState<Weights>& checkpoint = checkpointAt(epoch);
        SolverRun<Weights> earlier = run_;
        earlier.model = checkpoint.model;
        earlier.epochs = checkpoint.epoch;
        earlier.objective = checkpoint.objective.value_or(run_.objective);
        earlier.termination = Termination::Stopped;
        std::erase_if(earlier.history, [&](const EpochState<Weights>& later) { return later.epoch > epoch; });
        return withRun(std::move(earlier), typed_);
    }

    // The default would copy every checkpoint for each epoch.
    std::vector<ScoreMatrix> stagedScores(const DesignMatrix& x, std::span<const int> epochs, RowSpan,
                                          const Job& job) const final {
        std::vector<ScoreMatrix> staged(epochs.size());
        parallelFor(epochs.size(), [&](std::size_t index) {
            job.checkpoint();
            staged[index] = scoreWith(checkpointAt(epochs[index]).model, x, job);
        });
        return staged;
    }

    const Weights& weights() const { return run_.model; }
    /// The last checkpoint that is not after an epoch.
    const EpochState<Weights>& checkpointAt(int epoch) const {
        return *std::prev(std::ranges::upper_bound(run_.history, epoch, {}, &EpochState<Weights>::epoch));
    }

protected:
    /// `typed` is the solver's settings as the user gave them. `warning`, if any, replaces the usual one.
    SolvedModel(SolverRun<Weights>&& run, const SolverSettings& typed, const std::optional<Warning>& warning = {})
        : Model(progressOf(run, typed, warning)), run_(std::move(run)), typed_(typed) {}

    virtual ScoreMatrix scoreWith(const Weights& weights, const DesignMatrix& x, const Job& job) const = 0;
    /// A model like this one, from another run.
    virtual ModelPtr withRun(SolverRun<Weights> run, const SolverSettings& typed) const = 0;

private:
    static Progress progressOf(const SolverRun<Weights>& run, const SolverSettings& typed,
                               const std::optional<Warning>& warning) {
        Progress progress{.steps = run.epochs,
                          .stepLimit = run.epochLimit,
                          .termination = run.termination,
                          .solver = SolverSettings{run.solver, run.learningRate, typed.schedule, run.epochLimit,
                                                   typed.batchSize, run.tolerance},
                          .objective = run.objective};
        for (const EpochState<Weights>& checkpoint : run.history)
            progress.milestones.push_back({checkpoint.epoch, checkpoint.seconds, checkpoint.objective});
        progress.warning = warning ? warning : solverWarning(typed, progress);
        return progress;
    }

    SolverRun<Weights> run_;
    SolverSettings typed_;
};

/// Hooks that show each epoch to the set's watcher, if it has one, as `modelOf(run)`.
template <class Weights, class ModelOf>
SolverHooks<Weights> hooksFor(const TrainingSet& set, const ModelOf& modelOf, const Weights* warmStart = nullptr) {
    SolverHooks<Weights> hooks{.warmStart = warmStart};
    if (set.onStep)
        hooks.onEpoch = [&set, modelOf](const SolverRun<Weights>& run) {
            set.onStep(run.epochs, [&] { return modelOf(run); });
        };
    return hooks;
}

} // namespace cutpoint
