#pragma once

#include "core/pipeline/pipeline.h"
#include "core/pipeline/prepared.h"

namespace cutpoint {

/// Shows a model in training to an observer, as whole runs that are made only when asked for.
class LiveRun {
public:
    /// `recipe` is the user's, and `choices` what is being trained.
    LiveRun(const Prepared& prepared, const Recipe& recipe, const ChosenRecipe& choices, const Observer& observer,
            const Job& job);

    /// For `TrainingSet::onStep`; empty if nobody watches.
    StepCallback onStep();
    /// The time that the observer has taken, which is not the fit's.
    double secondsWatched() const { return secondsWatched_; }

    /// What was worked out during training, so that little is left to do after Stop.
    struct HeadStart {
        RunningSums train; ///< an ensemble's, of all rows, as is the next
        RunningSums test;
        std::vector<std::shared_ptr<const Epoch>> history; ///< only if it holds for the finished run
    };
    /// Call once, with the fit as training left it.
    HeadStart finish(const Fit& fit);

private:
    void keepUp(int step, const std::function<ModelPtr()>& model);
    RunPtr snapshot(ModelPtr model);
    void takeSmallerProbes();
    void extendHistory(const Fit& fit, std::span<const int> epochs);

    const Prepared& prepared_;
    const Recipe& recipe_;
    const ChosenRecipe& choices_;
    const Observer& observer_;
    const Job& job_;
    double secondsWatched_ = 0;
    HeadStart kept_;
    int keptStep_ = 0;
    int nextKeptStep_ = 1;
    double leastKeepingSeconds_ = HUGE_VAL;
    Probe train_;
    std::optional<Probe> test_;
    std::vector<std::shared_ptr<const Epoch>> history_;
};

} // namespace cutpoint
