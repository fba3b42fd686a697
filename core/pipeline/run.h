#pragma once

#include "core/model/family.h"
#include "core/pipeline/scored_rows.h"

namespace cutpoint {

enum class Subset { Train, Test };

struct Fold {
    ScoredRowsPtr test;
    FitPtr fit; ///< on the other folds
};

/// How one epoch's model does on one subset, or on a fixed sample of a large one.
struct EpochScores {
    std::optional<double> loss; ///< the family's, without the penalty
    std::optional<double> rocAuc;
    ThresholdTable thresholds;        ///< of two classes
    std::optional<ClassSummary> many; ///< of more, which no threshold changes
    std::size_t rows = 0;
    bool sampled = false;
    ScoreMatrix kept; ///< an ensemble's scores row by row, unless sampled, so that rewinding need not score again
};

/// A point of the training curves. An epoch stands for any step of training, such as a tree.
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

    Recipe recipe; ///< as the user gave it; the fit has it as it was in force
    State state = State::Finished;
    std::shared_ptr<const Dataset> data;
    FitPtr fit;
    ScoredRowsPtr train;
    ScoredRowsPtr test; ///< null without validation; pooled out-of-fold scores under k-fold
    std::vector<Fold> folds;
    std::shared_ptr<const Splits> splits; ///< of the training rows, one for each of the folds
    /// The scores that a threshold rule chooses among; if they take further fits, null until asked for.
    ScoredRowsPtr tuning;
    /// One for each milestone of the model, thinned if there are many.
    std::vector<std::shared_ptr<const Epoch>> history;
    std::optional<std::size_t> rewoundTo; ///< the entry of `history` that `fit`, `train` and `test` stand at
    std::shared_ptr<const Run> whole;     ///< if rewound, the run as it ended
    Warnings warnings;
    Seconds seconds;

    /// The run as it ended, if this one is rewound.
    const Run& unwound() const { return whole ? *whole : *this; }
    /// How its rows are called, if it has many classes.
    ClassRule rule() const { return train->calls ? train->calls->rule() : ClassRule(); }
    /// Of many classes, it has the class in focus as the positive.
    Label label() const { return train->many ? data->label.withFocus(rule().focus) : data->label; }
    ScoreScale scale() const { return train->thresholds.scale(); }
    /// The training rows stand in where there are no held-out ones.
    const ScoredRowsPtr& rows(Subset subset) const { return subset == Subset::Test && test ? test : train; }
    /// The model that gave a row of a subset its score: under k-fold, a held-out row's is that of its fold.
    const Fit& fitThatScored(Subset subset, Row row) const;
};
using RunPtr = std::shared_ptr<const Run>;

/// Empty if two runs scored the same rows with the same labels; else a phrase, such as "other rows". Quick.
QString whyNotComparable(const Run& first, const Run& second, Subset subset);
inline bool comparable(const Run& first, const Run& second, Subset subset) {
    return whyNotComparable(first, second, subset).isEmpty();
}

} // namespace cutpoint
