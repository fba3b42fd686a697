#include "core/base/text.h"
#include "core/families/forest/forest.h"
#include "core/model/json.h"
#include "core/model/tree_options.h"
#include "core/trees/tree_json.h"
#include "core/trees/tree_model.h"

#include <algorithm>

namespace cutpoint {
namespace {

const Option<int>& maxFeaturesOption() {
    static const Option<int> option{
        {.key = "model.max_features",
         .label = Text::tr("Tried per split"),
         .help = Text::tr("How many features each split chooses among; the square root of all if left out."),
         .type = Field::Type::Integer,
         .minimum = 1,
         .maximum = 1e7}};
    return option;
}

const Option<bool>& outOfBagOption() {
    static const Option<bool> option{{.key = "model.tune_out_of_bag",
                                      .label = Text::tr("Always tune out of bag"),
                                      .help = Text::tr("Meets a goal, and calibrates, on out-of-bag scores even where "
                                                       "many rows get no vote for their class. That saves five fits."),
                                      .type = Field::Type::Flag}};
    return option;
}

class ForestModel : public TreeModel {
public:
    ForestModel(ForestFit fit, ForestSettings settings)
        : TreeModel(static_cast<int>(fit.forest.trees.size()), settings.trees, fit.stopped, fit.seconds,
                    std::move(fit.importances)),
          forest_(std::move(fit.forest)), outOfBag_(std::move(fit.outOfBag)), settings_(std::move(settings)) {}

    ScoreMatrix score(const DesignMatrix& x, const Job& job) const override { return votes(forest_, x, job); }
    ScoreScale scale() const override { return ScoreScale::Probability; }

    QJsonObject save() const override {
        QJsonArray trees;
        for (const auto& bagged : forest_.trees)
            trees << treeToJson(bagged->tree);
        return {
            {"forest", QJsonObject{{"trees", trees},
                                   {"prior", forest_.prior.size() == 1 ? forest_.prior[0] : stored(forest_.prior)}}}};
    }

    ModelPtr atStep(int trees) const override {
        ForestFit earlier{
            .forest = forest_, .seconds = stepSeconds(), .importances = {importances().begin(), importances().end()}};
        earlier.forest.trees.resize(std::min(trees, progress().steps));
        return std::make_shared<ForestModel>(std::move(earlier), settings_);
    }

    std::vector<ScoreMatrix> stagedScores(const DesignMatrix& x, std::span<const int> steps, RowSpan trainingRows,
                                          const Job& job) const override {
        return stagedVotes(forest_, x, reached(steps), trainingRows, job);
    }

    std::vector<ScoreMatrix> resumedScores(const DesignMatrix& x, std::span<const int> steps, RowSpan trainingRows,
                                           RunningSums& sums, const Job& job) const override {
        return resumedVotes(forest_, x, reached(steps), trainingRows, sums, job);
    }

    const ScoreMatrix* outOfSampleScores() const override { return outOfBag_.rows() > 0 ? &outOfBag_ : nullptr; }
    std::size_t treeCount() const override { return forest_.trees.size(); }
    const Tree& tree(std::size_t index) const override { return forest_.trees[index]->tree; }

    bool beginsWith(const ForestSettings& wanted) const {
        return wanted.trees <= progress().steps && wanted.limits == settings_.limits &&
               wanted.maxFeatures == settings_.maxFeatures && wanted.classWeights == settings_.classWeights;
    }

private:
    Forest forest_;
    ScoreMatrix outOfBag_;
    ForestSettings settings_;
};

ModelPtr trainForest(const TrainingSet& set, const Job& job) {
    const Recipe& recipe = set.recipe;
    const ForestSettings settings{set.classWeights(), treesOption().of(recipe), treeLimits(recipe),
                                  maxFeaturesOption().in(recipe)};
    if (const auto* earlier = static_cast<const ForestModel*>(set.warmStart); earlier && earlier->beginsWith(settings))
        return earlier->atStep(settings.trees);
    const auto show = [&](const ForestFit& soFar) {
        if (set.onStep)
            set.onStep(static_cast<int>(soFar.forest.trees.size()),
                       [&] { return std::make_shared<ForestModel>(soFar, settings); });
    };
    return std::make_shared<ForestModel>(fitForest(set.x, set.rows.classes, settings, Random(recipe.seed), job, show),
                                         settings);
}

ModelPtr loadForest(const QJsonObject& file, const Encoder& encoder) {
    if (!file.contains("forest"))
        return nullptr;
    const QJsonValue json = file["forest"];
    const QJsonValue prior = json["prior"];
    Forest forest{.prior = restored<std::vector<double>>(prior.isArray() ? prior : QJsonArray{prior}, "prior")};
    requireOutputs(forest.prior.size(), "prior");
    requireIntact(std::ranges::all_of(forest.prior, [](double share) { return share >= 0 && share <= 1; }), "prior");
    requireIntact(json["trees"].isArray(), "trees");
    for (const QJsonValue tree : json["trees"].toArray())
        forest.trees.push_back(std::make_shared<const BaggedTree>(
            BaggedTree{treeFromJson(tree, encoder.terms.size(), LeafKind::Shares, forest.prior.size())}));
    return std::make_shared<ForestModel>(ForestFit{std::move(forest)}, ForestSettings());
}

QStringList forestMethods(const Fit& fit, const Dataset&) {
    const std::optional<int> maxFeatures = maxFeaturesOption().in(fit.recipe);
    return {Text::tr("The model was a random forest (trees: %1; depth: %2; smallest leaf: %3; features tried at each "
                     "split: %4), grown on bootstrap samples by Gini impurity with binned features.")
                .arg(formatCount(fit.progress().steps), depthPhrase(fit.recipe),
                     QString::number(treeLimits(fit.recipe).minLeaf),
                     maxFeatures ? QString::number(*maxFeatures) : Text::tr("the square root of their number"))};
}

PythonEstimator forestPython(PythonCode& code, const Fit& fit, const Dataset&) {
    QStringList arguments = {QString("n_estimators=%1").arg(std::max(fit.progress().steps, 1))};
    arguments << limitArguments(treeLimits(fit.recipe));
    if (const std::optional<int> maxFeatures = maxFeaturesOption().in(fit.recipe))
        arguments << QString("max_features=%1").arg(std::min<std::size_t>(*maxFeatures, fit.encoder.terms.size()));
    if (fit.recipe.validation.kind == ValidationKind::None)
        arguments << "oob_score=True";
    arguments << "n_jobs=-1" << QString("random_state=%1").arg(static_cast<std::uint32_t>(fit.recipe.seed));
    code.caveats << "The two programs draw different random numbers, so their forests are alike but not the same.";
    return {.name = code.use("ensemble", "RandomForestClassifier"),
            .arguments = arguments,
            .outOfBagScores = "oob_decision_function_"};
}

QJsonObject forestReport(const Fit& fit, const Dataset&) {
    QJsonObject json = treeReport(fit);
    json["trees"] = fit.progress().steps;
    return json;
}

/// Only a third of the trees score a row out of bag, so more rows get no vote for their class than from the whole
/// forest. They tie at the end of the scale, where a goal can only take all of them or none.
bool forestTunesOutOfBag(const Fit& fit, const ClassIds& classes) {
    constexpr double maxUnvotedShare = 0.05;
    const ScoreMatrix* scores = fit.model->outOfSampleScores();
    if (!scores || outOfBagOption().in(fit.recipe).value_or(false))
        return true;
    std::vector<double> unvoted(classes.classCount());
    for (std::size_t row = 0; row < classes.size(); ++row) {
        const int id = classes[row];
        unvoted[id] += scores->of(id)[row] == (classes.classCount() == 2 && id == 0 ? 1 : 0);
    }
    return std::ranges::equal(unvoted, classes.counts(), [](double some, std::size_t all) {
        return some <= maxUnvotedShare * static_cast<double>(all);
    });
}

/// Larger leaves give better probabilities where the classes overlap. Large data affords only one try.
std::vector<Recipe> forestContenders(const Recipe& plain, const DataShape& shape) {
    Recipe smoother = plain;
    minLeafOption().put(smoother, 5);
    return shape.rows > 10'000 ? std::vector{smoother} : std::vector{plain, smoother};
}

} // namespace

ModelFamily forestFamily() {
    return {.id = "forest",
            .label = Text::tr("Random forest"),
            // Unlike the other trees it leaves out each reference level, so that saved projects keep their numbers.
            .input = [](const Recipe&) { return InputKind{.scaled = false}; },
            .train = trainForest,
            .load = loadForest,
            .methods = forestMethods,
            .python = forestPython,
            .report = forestReport,
            .settings = {{treesOption(), 100},
                         maxDepthSetting(),
                         {minLeafOption(), 1},
                         {.field = maxFeaturesOption(), .hint = Text::tr("auto (square root)")},
                         {.field = outOfBagOption(), .fallback = false, .seldom = true}},
            .sweeps = {treeCountSweep(treesOption().label), depthSweep(), minLeafSweep()},
            .takesClassWeights = true,
            .steps = {Text::tr("tree"), Text::tr("trees"), treesOption().key, true},
            .loss = LossKind::Brier,
            .outOfBag = true,
            .tunesOutOfBag = forestTunesOutOfBag,
            .contenders = forestContenders,
            .takesManyClasses = true};
}

} // namespace cutpoint
