#pragma once

#include "core/pipeline/run.h"

namespace cutpoint {

/// Ways to watch a run, all called on the thread that runs it. Watching never changes a result.
struct Observer {
    enum class Stage { Reading, Preparing, Training, Validating, Evaluating };

    std::function<void(Stage)> onStage;
    /// The table is known, even if the rest of the recipe then fails.
    std::function<void(TablePtr)> onTable;
    /// After each epoch or batch of trees of the model that the run reports. It may block, and it may call
    /// `snapshot` for a whole Run as of now, whose scores are of a fixed sample when the data is large.
    std::function<void(int epoch, const std::function<RunPtr()>& snapshot)> onEpoch;
    /// Before fitting a model whose time grows faster than the rows: the seconds that the run may take.
    std::function<void(double)> onEstimate;

    void announce(Stage stage) const {
        if (onStage)
            onStage(stage);
    }
};

/// From a recipe to a run. It keeps the last result of each stage, so a new penalty does not read or encode again.
class Pipeline {
public:
    Pipeline();
    ~Pipeline();

    /// Throws InputError or Cancelled; what it kept stays usable. With `hasGoal`, the estimate of the time counts
    /// the `withTuningScores` that will follow.
    RunPtr run(const Recipe& recipe, const Job& job, const Observer& observer = {}, bool hasGoal = false);

private:
    struct Stages;
    std::unique_ptr<Stages> stages_;
};

/// The same run with its `tuning` scores, which may take further fits. A run still in training comes back as it is.
/// Throws an InputError if a class has only one training row.
RunPtr withTuningScores(const RunPtr& run, const Job& job);

/// The same run with the model and scores of one entry of its history; under k-fold, each fold's model goes back to
/// that epoch too. The last entry gives the run as it ended, with no `rewoundTo`.
RunPtr rewound(const RunPtr& run, std::size_t entry, const Job& job);

} // namespace cutpoint
