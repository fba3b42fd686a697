#pragma once

#include "core/model/family.h"
#include "core/pipeline/encoding.h"
#include "core/pipeline/out_of_fold.h"

namespace cutpoint {

/// Encoder, model and calibration from these rows and no others, so that nothing can leak. Here and below, the
/// recipe must be in force.
Fit fit(const LabelledRows& rows, const QStringList& features, const Recipe& recipe, const Job& job);

// The steps of `fit`, for callers that keep one step's result or watch another.

/// A recipe with nothing left to choose, and the training rows as it needs them.
struct ChosenRecipe {
    Recipe recipe;
    EncodedPtr encoded;
    std::shared_ptr<const Contest> contest; ///< if the family itself was chosen
    Warnings notes;
};

/// Tries candidates on inner folds of these rows. It lives no longer than its arguments.
Tuner tunerOn(const LabelledRows& rows, const QStringList& features, const Recipe& recipe, const Job& job);

/// Lets the family choose what the recipe leaves open, on inner folds of these rows. `encoded` is for `recipe`, and
/// is passed on unless the choice needs other terms.
ChosenRecipe choose(const EncodedPtr& encoded, const LabelledRows& rows, const QStringList& features,
                    const Recipe& recipe, const Job& job);

/// The model, not yet calibrated. The last two are as in `TrainingSet`.
Fit train(const ChosenRecipe& choices, const LabelledRows& rows, const Job& job, const Model* warmStart = nullptr,
          const StepCallback& onStep = {});
/// A model of this recipe as a fit, not yet calibrated.
Fit makeFit(const ChosenRecipe& choices, ModelPtr model);

/// Calibrates a fit as its recipe asks, unless the job is stopped. Returns the out-of-fold scores that it used, if
/// any, calibrated.
PartialScores calibrate(Fit& fit, const LabelledRows& rows, const QStringList& features, const Job& job);

} // namespace cutpoint
