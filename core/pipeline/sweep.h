#pragma once

#include "core/model/tuning.h"
#include "core/pipeline/run.h"

namespace cutpoint {

struct SweepPoint {
    double value = 0;
    Trial trial;
    std::vector<double> weights; ///< of the scaled terms, on all training rows; only if asked for
};

struct Sweep {
    QString title; ///< of the axis
    QString key;   ///< the field that takes a point's value to adopt it; none for the training size
    bool logarithmic = false;
    std::optional<double> current;  ///< the run's own value
    QString heldOut;                ///< which rows a trial's `test` is of, as a phrase: "the held-out rows"
    QStringList terms;              ///< of the weights
    std::vector<SweepPoint> points; ///< by rising value
};

/// The family's own sweeps, then those of any model that uses features.
std::vector<SweepKind> possibleSweeps(const Fit& fit);

/// Trains again for each value of one setting, with progress. A run without validation is swept on folds of its
/// training rows.
Sweep sweep(const SweepKind& kind, const Run& run, const Job& job);
/// The weights of a linear model at each strength of the penalty: L1 if the run has one, else L2. It has no trials.
Sweep weightPath(const Run& run, const Job& job);

struct ChosenPenalty {
    QString key; ///< "model.l1" or "model.l2"
    double value = 0;
    QString explanation;
};

/// The penalty with the least cross-validated loss inside the training rows. Held-out rows play no part.
ChosenPenalty choosePenalty(const Recipe& recipe, const Dataset& data, const Job& job);

} // namespace cutpoint
