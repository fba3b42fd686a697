#pragma once

#include "core/pipeline/history.h"

namespace cutpoint {

/// The model of each split, and its scores for the split's test rows.
struct FoldFits {
    std::vector<FitPtr> fits;
    std::vector<ScoreMatrix> scores;
};

/// Fits `recipe`, which must be in force, on each split of the run's training rows. Once the job is stopped it gives
/// no fits at all, since only some folds finished.
FoldFits fitFolds(const Run& run, const Splits& splits, const Recipe& recipe, const Job& job);

/// Sets a run's `folds` and its pooled `test`.
void evaluateFolds(Run& run, const Splits& splits, FoldFits folds);

/// Each fold's model with its own rows, `maxRows` of them in all.
std::vector<Probed> foldProbes(const Run& run, std::size_t maxRows, const Job& job);

/// Of levels that occur in one fold only, and of the bias of leaving one out.
Warnings foldWarnings(const Run& run);

} // namespace cutpoint
