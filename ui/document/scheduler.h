#pragma once

// What to train next: first the experiment's own recipe, then the scores that a threshold rule needs, then the pins.

namespace cutpoint {

/// Training that takes less than this is neither interrupted nor announced, so that a drag gets steady frames.
inline constexpr double briefSeconds = 0.1;

/// All that the scheduler knows.
struct Situation {
    enum class Busy { No, Opening, TrainingCurrentRecipe, TrainingOldRecipe, Tuning, TrainingPin };

    Busy busy = Busy::No;
    bool endsSoon = false;      ///< the training in hand is expected to be brief
    bool halted = false;        ///< by Stop or by a failure, until the next edit
    bool waitsForTrain = false; ///< training is too slow to start unasked
    bool lacksRun = false;      ///< the run on screen is not of the current recipe, or never ended
    bool lacksTuning = false;   ///< a threshold rule has no scores to choose among
    bool lacksPins = false;     ///< some pin lacks its run, or the scores that the rule needs
};

/// The last four cancel the task in hand.
enum class NextStep { CarryOn, AskAgainSoon, Rest, Train, Tune, TrainPin };

NextStep nextStep(const Situation& now);

} // namespace cutpoint
