#include "core/pipeline/training.h"

#include "core/families/list.h"
#include "core/model/class_calibration.h"
#include "core/pipeline/tuner.h"
#include "core/settings/fields.h"

namespace cutpoint {

Fit fit(const LabelledRows& rows, const QStringList& features, const Recipe& recipe, const Job& job) {
    Fit fitted = train(choose(encodeTraining(rows, features, EncodingPlan(recipe), job), rows, features, recipe, job),
                       rows, job);
    calibrate(fitted, rows, features, job);
    return fitted;
}

Tuner tunerOn(const LabelledRows& rows, const QStringList& features, const Recipe& recipe, const Job& job) {
    return [&](const Candidates& candidates) {
        // A family that compares others calls this many times, and reports the progress of the whole itself.
        const bool comparesOthers = &familyOf(candidates.recipes.front()) != &familyOf(recipe);
        const Job step(&job);
        return tryOnSplits(candidates, rows, Splitter(recipe).innerFolds(rows), features, comparesOthers ? step : job);
    };
}

ChosenRecipe choose(const EncodedPtr& encoded, const LabelledRows& rows, const QStringList& features,
                    const Recipe& recipe, const Job& job) {
    const ModelFamily& family = familyOf(recipe);
    if (!family.choose)
        return {recipe, encoded};
    std::shared_ptr<const Contest> contest;
    Warnings notes;
    const std::optional<Recipe> chosen = family.choose({.rows = rows,
                                                        .encoder = encoded->encoder,
                                                        .x = encoded->x,
                                                        .recipe = recipe,
                                                        .notes = &notes,
                                                        .contest = &contest},
                                                       tunerOn(rows, features, recipe, job), job);
    if (!chosen)
        return {recipe, encoded};
    const Recipe used = inForce(*chosen);
    const EncodingPlan plan(used);
    ChosenRecipe choices{used, plan == encoded->plan ? encoded : encodeTraining(rows, features, plan, job)};
    // Another family may have choices of its own to make.
    if (&familyOf(used) != &family)
        choices = choose(choices.encoded, rows, features, used, job);
    choices.notes.insert(choices.notes.begin(), notes.begin(), notes.end());
    choices.contest = contest;
    return choices;
}

Fit train(const ChosenRecipe& choices, const LabelledRows& rows, const Job& job, const Model* warmStart,
          const StepCallback& onStep) {
    const Recipe& recipe = choices.recipe;
    const EncodedPtr& encoded = choices.encoded;
    return makeFit(choices,
                   familyOf(recipe).train({rows, encoded->encoder, encoded->x, recipe, warmStart, onStep}, job));
}

Fit makeFit(const ChosenRecipe& choices, ModelPtr model) {
    const ScoreScale scale = model->scale();
    return {.family = &familyOf(choices.recipe),
            .recipe = choices.recipe,
            .encoder = choices.encoded->encoder,
            .model = std::move(model),
            .scale = scale,
            .notes = choices.notes,
            .contest = choices.contest,
            .matrix = MatrixPtr(choices.encoded, &choices.encoded->x)};
}

PartialScores calibrate(Fit& fit, const LabelledRows& rows, const QStringList& features, const Job& job) {
    const CalibrationKind kind = fit.recipe.model.calibration;
    if (kind == CalibrationKind::None || job.stopped())
        return {};
    PartialScores unseen = outOfFoldScores(fit, rows, features, job);
    if (job.stopped())
        return {};
    fit.calibrations = fitCalibrations(kind, unseen.scores, rows.classes.at(unseen.positions));
    fit.scale = fit.calibrations.front().scale(fit.scale);
    return {std::move(unseen.positions), fit.calibrated(std::move(unseen.scores))};
}

} // namespace cutpoint
