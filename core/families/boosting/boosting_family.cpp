#include "core/base/text.h"
#include "core/experiment/keys.h"
#include "core/families/boosting/boosting_model.h"
#include "core/model/penalty.h"
#include "core/model/tree_options.h"

namespace cutpoint {
namespace {

constexpr double defaultRate = 0.1;
constexpr std::size_t usualMinLeaf = 20;
/// A leaf with a few rows of a very rare class has next to no curvature. Its Newton step would overshoot so far that
/// the later rounds could not recover.
constexpr double maxLeafValue = 5;

const Option<int>& maxLeavesOption() {
    static const Option<int> option{
        {.key = "model.max_leaves",
         .label = Text::tr("Leaves"),
         .help = Text::tr("The most leaves in each tree. With two, no feature's effect can depend on another."),
         .type = Field::Type::Integer,
         .minimum = 2,
         .maximum = 1024}};
    return option;
}

Setting roundsSetting() {
    Setting setting{.field = treesOption(), .hint = Text::tr("auto (early stopping)")};
    setting.field.help = Text::tr("Each tree corrects those before it. If left out, trees are added while they help on "
                                  "rows kept back from training.");
    return setting;
}

Setting leafPenaltySetting() {
    Setting setting{.field = l2Option(), .fallback = 0, .seldom = true};
    setting.field.help = Text::tr("Shrinks each leaf's value towards zero, most of all in leaves with few rows.");
    return setting;
}

const BoostingModel& boostingOf(const Fit& fit) {
    return static_cast<const BoostingModel&>(*fit.model);
}

ModelPtr trainBoosting(const TrainingSet& set, const Job& job) {
    const Recipe& recipe = set.recipe;
    // Leaves of the usual size would leave a very small table with no split at all.
    const auto minLeaf = static_cast<int>(std::clamp<std::size_t>(set.x.rows / 5, 1, usualMinLeaf));
    BoostingSettings settings{set.classWeights(),
                              treesOption().in(recipe),
                              {treeLimits(recipe, minLeaf), static_cast<std::size_t>(maxLeavesOption().of(recipe)),
                               l2Option().of(recipe), recipe.solver.learningRate.value_or(defaultRate), maxLeafValue}};
    if (!settings.rounds && maxFolds(set.rows) < 2)
        settings.rounds = 100;
    if (const auto* earlier = static_cast<const BoostingModel*>(set.warmStart);
        earlier && settings.rounds && *settings.rounds <= earlier->progress().steps &&
        settings.growth == earlier->settings().growth && settings.classWeights == earlier->settings().classWeights)
        return earlier->atStep(*settings.rounds);

    const auto modelOf = [&](BoostingFit fit) {
        return std::make_shared<BoostingModel>(std::move(fit), settings, set.x.columns);
    };
    const Splits folds = settings.rounds ? Splits() : Splitter(recipe).innerFolds(set.rows);
    return modelOf(fitBoosting(set.x, set.rows.classes, settings, folds, job, [&](const BoostingFit& soFar) {
        if (set.onStep)
            set.onStep(static_cast<int>(soFar.trees.rounds.size()), [&] { return modelOf(soFar); });
    }));
}

QStringList boostingMethods(const Fit& fit, const Dataset&) {
    const BoostingModel& model = boostingOf(fit);
    const GradientGrowth& growth = model.settings().growth;
    QStringList sentences = {
        Text::tr("The model was gradient boosting of the log loss with Newton steps on binned features (rounds: %1; "
                 "learning rate: %2; leaves in a tree: at most %3; depth: %4; smallest leaf: %5; L2 penalty on leaf "
                 "values: %6).")
            .arg(formatCount(fit.progress().steps), formatNumber(growth.learningRate, 6), formatCount(growth.maxLeaves),
                 depthPhrase(fit.recipe), formatCount(growth.limits.minLeaf), formatNumber(growth.l2, 6))};
    if (model.search().folds > 0 && fit.progress().converged())
        sentences << Text::tr("The number of rounds was chosen by early stopping, by the log loss on inner folds of "
                              "the training rows (folds used: %1).")
                         .arg(model.search().folds);
    return sentences;
}

PythonEstimator boostingPython(PythonCode& code, const Fit& fit, const Dataset&) {
    const BoostingModel& model = boostingOf(fit);
    const GradientGrowth& growth = model.settings().growth;
    QStringList arguments = {QString("max_iter=%1").arg(std::max(fit.progress().steps, 1)),
                             "learning_rate=" + formatExact(growth.learningRate),
                             QString("max_leaf_nodes=%1").arg(growth.maxLeaves)};
    arguments << limitArguments(growth.limits, usualMinLeaf);
    if (growth.l2 > 0)
        arguments << "l2_regularization=" + formatExact(growth.l2);
    arguments << "early_stopping=False" << "random_state=0";
    code.caveats << "The two programs bin a column of many values differently, so their trees may differ a little.";
    if (model.search().folds > 0)
        code.caveats << "max_iter is what Cutpoint's early stopping chose on all the training rows. It chooses again "
                        "in each fold.";
    return {.name = code.use("ensemble", "HistGradientBoostingClassifier"),
            .arguments = arguments,
            .hasMargins = true,
            .needsDense = true};
}

QJsonObject boostingReport(const Fit& fit, const Dataset&) {
    QJsonObject json = treeReport(fit);
    json["trees"] = fit.progress().steps;
    json["learning_rate"] = boostingOf(fit).settings().growth.learningRate;
    return json;
}

/// Each value gets the rounds that the run took, so that the sweep shows what it does alone.
Recipe withRoundsOf(Recipe recipe, const Fit& fit) {
    treesOption().put(recipe, std::max(fit.progress().steps, 1));
    return recipe;
}

SweepPlan planBoostingRate(const Recipe& recipe, const Fit& fit) {
    return {withRoundsOf(recipe, fit), keys::solverLearningRate, roundValues(0.005, 1),
            boostingOf(fit).settings().growth.learningRate};
}

SweepPlan planLeaves(const Recipe& recipe, const Fit& fit) {
    return {
        withRoundsOf(recipe, fit), maxLeavesOption().key, {2, 4, 8, 16, 31, 64, 128}, maxLeavesOption().of(fit.recipe)};
}

/// Small tables often do better with small trees.
std::vector<Recipe> boostingContenders(const Recipe& plain, const DataShape& shape) {
    Recipe simpler = plain;
    maxLeavesOption().put(simpler, 4);
    return shape.rows * shape.terms * outputsFor(shape.classes) > 200'000 ? std::vector{plain}
                                                                          : std::vector{plain, simpler};
}

} // namespace

ModelFamily boostingFamily() {
    return {.id = "boosting",
            .label = Text::tr("Gradient boosting"),
            .input = treeInput,
            .train = trainBoosting,
            .load = BoostingModel::load,
            .methods = boostingMethods,
            .python = boostingPython,
            .report = boostingReport,
            .settings = {roundsSetting(),
                         {maxLeavesOption(), 31},
                         {.field = minLeafOption(), .hint = Text::tr("auto (up to 20)")},
                         maxDepthSetting(),
                         leafPenaltySetting()},
            .sweeps = {treeCountSweep(Text::tr("Rounds")),
                       {"rate", Text::tr("Learning rate"), nullptr, planBoostingRate},
                       {"leaves", maxLeavesOption().label, nullptr, planLeaves}},
            .takesLearningRate = true,
            .takesClassWeights = true,
            .steps = {Text::tr("round"), Text::tr("rounds"), treesOption().key, true},
            .panels = {"stopping", "tree"},
            .contenders = boostingContenders,
            .takesManyClasses = true};
}

} // namespace cutpoint
