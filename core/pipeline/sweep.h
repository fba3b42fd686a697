#pragma once

#include "core/pipeline/run.h"

namespace cutpoint {

enum class SweepKind { Penalty, Degree, LearningRate, Trees, TrainingSize };

/// Means over the folds, where there are folds. Each is empty where it is undefined.
struct SweepScores {
    std::optional<double> loss;     ///< as in the history: without the penalty; the Brier score for a forest
    std::optional<double> accuracy; ///< at the default threshold
    std::optional<double> rocAuc;
    std::optional<double> averagePrecision;
};

struct SweepPoint {
    double value = 0;
    SweepScores train;
    SweepScores test;
    bool converged = true;
    std::vector<double> weights; ///< of the scaled terms, on all training rows; for the penalty only
};

struct Sweep {
    QString title; ///< of the axis
    QString key;   ///< the field that takes a point's value to adopt it; none for the training size
    bool logarithmic = false;
    std::optional<double> current;  ///< the run's own value
    QString heldOut;                ///< which rows `test` is of, as a phrase: "the held-out rows"
    QStringList terms;              ///< of the weights
    std::vector<SweepPoint> points; ///< by rising value
};

bool canSweep(SweepKind kind, const Recipe& recipe);

/// Trains again for each value of one setting, with progress. The penalty that varies is L1 if the run has one, else
/// L2. A run without validation is swept on folds of its training rows.
Sweep sweep(SweepKind kind, const Run& run, const Job& job);

struct ChosenPenalty {
    QString key; ///< "model.l1" or "model.l2"
    double value = 0;
    QString explanation;
};

/// The penalty with the least cross-validated loss inside the training rows. Held-out rows play no part.
ChosenPenalty choosePenalty(const Run& run, const Job& job);

} // namespace cutpoint
