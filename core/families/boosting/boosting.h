#pragma once

#include "core/data/splitter.h"
#include "core/families/boosting/boosted_trees.h"

namespace cutpoint {

inline constexpr int maxChosenRounds = 1000;

struct BoostingSettings {
    std::vector<double> classWeights; ///< what a row of each class counts for
    std::optional<int> rounds;        ///< else chosen by early stopping
    GradientGrowth growth;
};

/// What early stopping has seen.
struct StoppingSearch {
    std::size_t folds = 0;
    std::vector<double> losses; ///< on their held-out rows after no round, one, and so on, past the last one kept
};

struct BoostingFit {
    BoostedTrees trees;
    std::vector<double> seconds; ///< of training, until there was one round, two, and so on
    StoppingSearch search;
    bool stopped = false;
};

/// Early stopping boosts some of the `folds` side by side, and keeps the rounds up to their least held-out loss. The
/// model is always that of so many rounds on all the rows. `onRound` is called on the calling thread with each round
/// that is kept; it may block. `job.stop()` keeps the rounds that are complete.
BoostingFit fitBoosting(const DesignMatrix& x, const ClassIds& classes, const BoostingSettings& settings,
                        const Splits& folds, const Job& job,
                        const std::function<void(const BoostingFit&)>& onRound = {});

} // namespace cutpoint
