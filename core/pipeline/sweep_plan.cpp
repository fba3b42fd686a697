#include "core/pipeline/sweep_plan.h"

#include "core/base/text.h"
#include "core/features/products.h"
#include "core/pipeline/training.h"
#include "core/settings/fields.h"

#include <algorithm>

namespace cutpoint {
namespace {

/// ... 0.1, 0.2, 0.5, 1, 2, 5 ... between two values, or only the 1s and 3s.
std::vector<double> roundValues(double low, double high, bool fine = true) {
    std::vector<double> values;
    for (int exponent = std::floor(std::log10(low)); exponent <= std::log10(high) + 1; ++exponent)
        for (const int digit : fine ? std::vector{1, 2, 5} : std::vector{1, 3})
            // Through text, so that each is the number that a user would type.
            if (const double value = QString("%1e%2").arg(digit).arg(exponent).toDouble();
                value >= low && value <= high)
                values.push_back(value);
    return values;
}

std::vector<double> planPenalty(SweepPlan& plan) {
    ModelSettings& model = plan.recipe.model;
    const bool lasso = model.l1 > 0;
    plan.outline.key = lasso ? "model.l1" : "model.l2";
    if (model.isPenalised())
        plan.outline.current = lasso ? model.l1 : model.l2OrDefault();
    // The path is that of the optimum, whichever solver the run is showing.
    plan.recipe.solver = {};
    model.firth = false;
    return roundValues(1e-5, lasso ? 0.5 : 10);
}

std::vector<double> planDegree(SweepPlan& plan, const Encoder& encoder) {
    constexpr double mostTerms = 500;
    FeatureSettings settings = plan.recipe.features;
    plan.outline.key = "features.degree";
    plan.outline.logarithmic = false;
    plan.outline.current = settings.degree;
    const std::size_t numbers = encoder.inputs.size() - std::ranges::count_if(encoder.inputs, &Input::isCategory);
    std::vector<double> degrees;
    for (settings.degree = 1; settings.degree <= 10; ++settings.degree)
        if (settings.degree <= 2 || termCount(numbers, settings) <= mostTerms)
            degrees.push_back(settings.degree);
    return degrees;
}

std::vector<double> planLearningRate(SweepPlan& plan, const LinearFit& fit) {
    plan.outline.key = "solver.learning_rate";
    plan.outline.current = fit.learningRate;
    // Every rate gets the epochs that the run took; given unlimited epochs, all small rates end alike.
    plan.recipe.solver.epochs = plan.recipe.solver.epochs.value_or(std::max(fit.epochs, 1));
    const Field& rate = field(plan.outline.key);
    const double centre = fit.learningRate.value_or(0.1);
    return roundValues(std::max(centre / 1000, rate.minimum), std::min(centre * 1000, rate.maximum), false);
}

std::vector<double> planTrees(SweepPlan& plan) {
    plan.outline.key = "model.trees";
    plan.outline.current = plan.recipe.model.trees;
    return roundValues(1, std::max(200, plan.recipe.model.trees));
}

std::vector<double> planTrainingSize(SweepPlan& plan, std::size_t rows) {
    plan.outline.current = rows;
    return roundValues(std::max(10.0, rows / 1000.0), 0.9 * rows);
}

} // namespace

Recipe SweepPlan::recipeAt(double value) const {
    Experiment experiment{recipe};
    if (!outline.key.isEmpty())
        field(outline.key).set(experiment, value);
    return experiment.recipe;
}

SweepPlan planSweep(SweepKind kind, const Run& run, std::size_t trainingRows) {
    SweepPlan plan{kind, {.logarithmic = true}, run.recipe};
    plan.recipe.model.calibration = CalibrationKind::None;
    std::vector<double> values;
    switch (kind) {
    case SweepKind::Penalty:
        values = planPenalty(plan);
        break;
    case SweepKind::Degree:
        values = planDegree(plan, run.fit->encoder);
        break;
    case SweepKind::LearningRate:
        values = planLearningRate(plan, *run.fit->linear());
        break;
    case SweepKind::Trees:
        values = planTrees(plan);
        break;
    case SweepKind::TrainingSize:
        values = planTrainingSize(plan, trainingRows);
        break;
    }
    Sweep& outline = plan.outline;
    outline.title = outline.key.isEmpty() ? Text::tr("Training rows") : field(outline.key).label;
    if (outline.current && std::ranges::find(values, *outline.current) == values.end())
        values.insert(std::ranges::upper_bound(values, *outline.current), *outline.current);
    for (const double value : values)
        outline.points.push_back({value});
    return plan;
}

bool canSweep(SweepKind kind, const Recipe& recipe) {
    switch (kind) {
    case SweepKind::Penalty:
        return recipe.model.isLinear();
    case SweepKind::LearningRate:
        return field("solver.learning_rate").applies({recipe});
    case SweepKind::Trees:
        return recipe.model.kind == ModelKind::Forest;
    default:
        return usesFeatures(recipe.model);
    }
}

} // namespace cutpoint
