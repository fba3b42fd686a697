#pragma once

#include "core/pipeline/fit.h"

// The steps of `fit`, for callers that keep one step's result or watch another.

namespace cutpoint {

inline bool usesFeatures(const ModelSettings& model) {
    return model.isLinear() || model.kind == ModelKind::Forest;
}

/// Training rows, ready for a model. Empty for a model that uses no features.
struct Encoded {
    Encoder encoder;
    DesignMatrix x;
    Warnings warnings;
};

/// All that decides how given rows and columns are encoded.
struct EncodingPlan {
    enum class Purpose { Nothing, Trees, Weights, UniqueWeights };

    explicit EncodingPlan(const Recipe& recipe);
    bool operator==(const EncodingPlan&) const = default;

    FeatureSettings settings;
    Purpose purpose = Purpose::Nothing;
};

Encoded encodeTraining(const LabelledRows& rows, const QStringList& features, const EncodingPlan& plan, const Job& job);

struct TrainingHooks {
    LinearHooks linear;
    std::function<void(const Forest&)> onGrowth;
};

/// The model, not yet calibrated.
Fit fitModel(const Encoded& encoded, const LabelledRows& rows, const QStringList& features, const Recipe& recipe,
             const Job& job, const TrainingHooks& hooks = {});

/// Probabilities if all lie from 0 to 1, else margins.
ScoreScale scaleOfColumn(const Table& table, const QString& name);
/// The scale of a linear model's or a forest's own scores.
ScoreScale ownScale(const ModelSettings& model);

/// Each training row's score, before calibration, from a model like this one that did not learn from the row.
Scores outOfFoldScores(const Fit& fit, const LabelledRows& rows, const QStringList& features, const Recipe& recipe,
                       const Job& job);

/// Calibrates a fit as the recipe asks, unless the job is stopped. Returns the out-of-fold scores that it used, if
/// any, calibrated.
Scores calibrate(Fit& fit, const LabelledRows& rows, const QStringList& features, const Recipe& recipe, const Job& job);

/// Calls `work(fold, job)` for each fold, with progress; side by side if fits like this one take little memory.
void forEachFold(const Folding& folding, const Fit& like, const Job& job,
                 const std::function<void(int, const Job&)>& work);

/// Puts the scores of one fold's rows in their places among those of all rows.
void poolFold(const Folding& folding, int fold, std::span<const double> scores, Scores& pooled);

} // namespace cutpoint
