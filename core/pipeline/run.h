#pragma once

#include "core/data/dataset.h"
#include "core/metrics/threshold_table.h"
#include "core/pipeline/fit.h"

namespace cutpoint {

enum class Subset { Train, Test };

/// Rows of one table with their true classes and a model's scores, all in the same order.
struct ScoredRows {
    TablePtr table;
    Rows rows;
    BinaryLabels labels;
    Scores scores; ///< raw
    ThresholdTable thresholds;
    Ranking ranking;
};
using ScoredRowsPtr = std::shared_ptr<const ScoredRows>;

/// Sorts and ranks the scores of some rows.
ScoredRowsPtr scoredRows(const LabelledRows& rows, Scores scores, ScoreScale scale);

struct Fold {
    ScoredRowsPtr test;
    FitPtr fit; ///< on the other folds
    bool converged = true;
    int epochs = 0;
};

/// How one epoch's model does on one subset, or on a fixed sample of a large one.
struct EpochScores {
    std::optional<double> loss; ///< mean, without the penalty; the Brier score for a forest
    std::optional<double> rocAuc;
    ThresholdTable thresholds;
    bool sampled = false;
    Scores votes; ///< a forest's scores row by row, unless sampled, so that rewinding need not walk the trees
};

/// A point of the training curves. For a forest, an epoch is a tree.
struct Epoch {
    int epoch = 0;
    double seconds = 0;
    std::optional<double> objective;
    EpochScores train;
    std::optional<EpochScores> test; ///< under k-fold, pooled from each fold's model at this epoch
};

struct Seconds {
    double read = 0;
    double prepare = 0;
    double fit = 0;
    double evaluate = 0;
};

/// Everything that one recipe produced. Never changes once shared, so any thread may read it.
struct Run {
    enum class State { Training, Stopped, Finished };

    Recipe recipe;
    State state = State::Finished;
    std::shared_ptr<const Dataset> data;
    FitPtr fit;
    ScoredRowsPtr train;
    ScoredRowsPtr test; ///< null without validation; pooled out-of-fold scores under k-fold
    std::vector<Fold> folds;
    Folding folding;      ///< under k-fold, the fold of each row of `train` and `test`
    ScoredRowsPtr tuning; ///< the scores that a threshold rule chooses among; null until asked for
    /// For a linear model, one for each checkpoint of `fit`. None for the baseline and a column of scores.
    std::vector<std::shared_ptr<const Epoch>> history;
    std::optional<std::size_t> rewoundTo; ///< the entry of `history` that `fit`, `train` and `test` stand at
    std::shared_ptr<const Run> whole;     ///< if rewound, the run as it ended
    Warnings warnings;
    Seconds seconds;

    ScoreScale scale() const { return train->thresholds.scale(); }
    /// The training rows stand in where there are no held-out ones.
    const ScoredRowsPtr& rows(Subset subset) const { return subset == Subset::Test && test ? test : train; }
    /// The model that gave a row of a subset its score: under k-fold, a held-out row's is that of its fold.
    const Fit& fitOf(Subset subset, Row row) const;
};
using RunPtr = std::shared_ptr<const Run>;

/// Empty if two runs scored the same rows with the same labels; else a phrase, such as "other rows". Quick.
QString whyNotComparable(const Run& first, const Run& second, Subset subset);
inline bool comparable(const Run& first, const Run& second, Subset subset) {
    return whyNotComparable(first, second, subset).isEmpty();
}

} // namespace cutpoint
