#pragma once

#include "core/pipeline/history.h"

namespace cutpoint {

/// A fold's model, and its scores for the fold's own rows.
struct FoldScores {
    FitPtr fit;
    Scores scores;
};

/// Fits each fold of `run.folding`. Once the job is stopped it gives none: a part must not pass for the whole.
std::vector<FoldScores> fitFolds(const Run& run, const Job& job);

/// Sets a run's `folds` and its pooled `test`.
void evaluateFolds(Run& run, std::vector<FoldScores> folds);

/// Each fold's model with its own rows, `most` of them in all.
std::vector<Probed> foldProbes(const Run& run, std::size_t most, const Job& job);

/// Of levels that occur in one fold only.
Warnings unseenInFolds(const Run& run);

} // namespace cutpoint
