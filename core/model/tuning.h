#pragma once

#include "core/model/fit.h"

#include <functional>

namespace cutpoint {

/// Recipes to try, in the order in which to fit them.
struct Candidates {
    std::vector<Recipe> recipes;
    /// Each is handed the model of the one before as its `warmStart`, where both have the same family and terms.
    bool warmStart = false;
    bool keepsScores = false; ///< each trial has its `heldOut`
};

/// The raw scores of the rows that a candidate was judged on, one fold after another.
struct HeldOutScores {
    ScoreMatrix scores;
    ClassIds classes;
    ScoreScale scale = ScoreScale::LogOdds;
};

/// Means over the folds, where there are folds. Each is empty where it is undefined.
struct TrialScores {
    std::optional<double> loss;     ///< the family's, without the penalty
    std::optional<double> accuracy; ///< at the default threshold
    std::optional<double> rocAuc;
    std::optional<double> averagePrecision;
};

/// How one candidate did.
struct Trial {
    TrialScores train;
    TrialScores test;
    bool converged = true;
    HeldOutScores heldOut; ///< if asked for
};
/// One for each candidate; empty where it could not be fitted.
using Trials = std::vector<std::optional<Trial>>;

/// Tries candidates on inner folds of the training rows. What one leaves open is chosen within each fold.
using Tuner = std::function<Trials(const Candidates&)>;

/// The trial with the least held-out loss; the first on a tie.
std::size_t leastLoss(const Trials& trials);

/// The values of one setting that a sweep tries.
struct SweepPlan {
    Recipe recipe;              ///< as it is swept, before the setting varies
    QString key;                ///< none for the training size
    std::vector<double> values; ///< rising; they are fitted from the largest down
    std::optional<double> current;
    bool logarithmic = true;
    bool warmStart = false;
};

struct SweepKind {
    QString id;
    QString label;
    /// Null if it always applies.
    bool (*applies)(const Recipe&) = nullptr;
    /// `recipe` is the one that the user gave, and `fit` what came of it.
    SweepPlan (*plan)(const Recipe& recipe, const Fit& fit) = nullptr;
};

/// The digits times each power of ten, between two positive values: by default ... 0.2, 0.5, 1, 2, 5, 10 ...
std::vector<double> roundValues(double low, double high, std::initializer_list<int> digits = {1, 2, 5});

} // namespace cutpoint
