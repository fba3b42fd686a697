#include "core/base/text.h"
#include "core/families/forest/forest_json.h"
#include "core/model/family.h"
#include "core/model/json.h"
#include "core/model/tree_options.h"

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

ForestSettings forestSettings(const Recipe& recipe) {
    return {recipe.model.classWeight, treesOption().of(recipe), maxDepthOption().in(recipe), minLeafOption().of(recipe),
            maxFeaturesOption().in(recipe)};
}

class ForestModel : public Model {
public:
    /// `seconds` says when each tree was done.
    ForestModel(ForestFit fit, std::vector<double> seconds, int limit)
        : Model(progressOf(fit, seconds, limit)), forest_(std::move(fit.forest)), outOfBag_(std::move(fit.outOfBag)),
          importances_(std::move(fit.importances)), seconds_(std::move(seconds)) {}

    ScoreMatrix score(const DesignMatrix& x, const Job& job) const override {
        return ScoreMatrix(votes(forest_, x, job));
    }
    ScoreScale scale() const override { return ScoreScale::Probability; }
    QJsonObject save() const override { return {{"forest", forestToJson(forest_)}}; }

    ModelPtr atStep(int trees) const override {
        ForestFit earlier{.forest = forest_, .importances = importances_};
        earlier.forest.trees.resize(std::min(trees, progress().steps));
        return std::make_shared<ForestModel>(std::move(earlier), seconds_, progress().stepLimit);
    }

    std::vector<ScoreMatrix> stagedScores(const DesignMatrix& x, std::span<const int> steps, RowSpan trainingRows,
                                          const Job& job) const override {
        std::vector<ScoreMatrix> staged;
        for (Scores& scores : stagedVotes(forest_, x, steps, trainingRows, job))
            staged.emplace_back(std::move(scores));
        return staged;
    }

    const ScoreMatrix* outOfSampleScores() const override { return outOfBag_.rows() > 0 ? &outOfBag_ : nullptr; }
    std::span<const double> importances() const override { return importances_; }
    double costPerRow() const override { return 8.0 * progress().steps; }

private:
    static Progress progressOf(const ForestFit& fit, std::span<const double> seconds, int limit) {
        Progress progress{.steps = static_cast<int>(fit.forest.trees.size()),
                          .stepLimit = limit,
                          .termination = fit.stopped ? Termination::Stopped : Termination::Converged};
        for (int trees = 0; trees <= progress.steps; ++trees)
            progress.milestones.push_back({trees, trees > 0 && trees <= std::ssize(seconds) ? seconds[trees - 1] : 0});
        return progress;
    }

    Forest forest_;
    ScoreMatrix outOfBag_;
    std::vector<double> importances_;
    std::vector<double> seconds_;
};

ModelPtr train(const TrainingSet& set, const Job& job) {
    const ForestSettings settings = forestSettings(set.recipe);
    if (set.warmStart && set.warmStart->progress().steps >= settings.trees)
        return set.warmStart->atStep(settings.trees);
    const Stopwatch clock;
    double watched = 0;
    std::vector<double> seconds;
    ForestFit fit =
        fitForest(set.x, set.rows.classes.binary(), settings, Random(set.recipe.seed), job, [&](const Forest& forest) {
            const double now = clock.seconds();
            seconds.push_back(now - watched);
            if (set.onStep)
                set.onStep(static_cast<int>(forest.trees.size()),
                           [&] { return std::make_shared<ForestModel>(ForestFit{forest}, seconds, settings.trees); });
            watched += clock.seconds() - now;
        });
    seconds.resize(fit.forest.trees.size(), clock.seconds() - watched);
    return std::make_shared<ForestModel>(std::move(fit), std::move(seconds), settings.trees);
}

ModelPtr load(const QJsonObject& json, const Encoder& encoder) {
    if (!json.contains("forest"))
        return nullptr;
    return std::make_shared<ForestModel>(ForestFit{forestFromJson(json["forest"], encoder.terms.size())},
                                         std::vector<double>(), 0);
}

QStringList methods(const Fit& fit, const Dataset&) {
    const ForestSettings model = forestSettings(fit.recipe);
    return {Text::tr("The model was a random forest (trees: %1; depth: %2; smallest leaf: %3; features tried at each "
                     "split: %4), grown on bootstrap samples by Gini impurity with binned features.")
                .arg(formatCount(fit.progress().steps),
                     model.maxDepth ? Text::tr("at most %1").arg(*model.maxDepth) : Text::tr("unlimited"),
                     QString::number(model.minLeaf),
                     model.maxFeatures ? QString::number(*model.maxFeatures)
                                       : Text::tr("the square root of their number"))};
}

PythonEstimator python(PythonCode& code, const Fit& fit, const Dataset&) {
    const ForestSettings model = forestSettings(fit.recipe);
    QStringList arguments = {QString("n_estimators=%1").arg(std::max(fit.progress().steps, 1))};
    if (model.maxDepth)
        arguments << QString("max_depth=%1").arg(*model.maxDepth);
    if (model.minLeaf > 1)
        arguments << QString("min_samples_leaf=%1").arg(model.minLeaf);
    if (model.maxFeatures)
        arguments
            << QString("max_features=%1").arg(std::min<std::size_t>(*model.maxFeatures, fit.encoder.terms.size()));
    if (fit.recipe.validation.kind == ValidationKind::None)
        arguments << "oob_score=True";
    arguments << "n_jobs=-1" << QString("random_state=%1").arg(static_cast<std::uint32_t>(fit.recipe.seed));
    code.caveats << "The two programs draw different random numbers, so their forests are alike but not the same.";
    return {code.use("ensemble", "RandomForestClassifier"), arguments};
}

QJsonObject report(const Fit& fit, const Dataset&) {
    std::map<QString, QJsonValue> importances;
    for (std::size_t term = 0; const double share : fit.model->importances())
        importances[fit.encoder.terms[term++].name] = share;
    return {{"trees", fit.progress().steps}, {"importances", objectOf(importances)}};
}

SweepPlan planTrees(const Recipe& recipe, const Fit& fit) {
    const int trees = treesOption().of(fit.recipe);
    return {.recipe = recipe,
            .key = treesOption().key,
            .values = roundValues(1, std::max(200, trees)),
            .current = trees,
            .warmStart = true};
}

} // namespace

ModelFamily forestFamily() {
    return {.id = "forest",
            .label = Text::tr("Random forest"),
            .input = [](const Recipe&) { return InputKind{.scaled = false}; },
            .train = train,
            .load = load,
            .methods = methods,
            .python = python,
            .report = report,
            .settings = {{treesOption(), 100},
                         {.field = maxDepthOption(), .hint = Text::tr("no limit")},
                         {minLeafOption(), 1},
                         {.field = maxFeaturesOption(), .hint = Text::tr("auto (square root)")}},
            .sweeps = {{"trees", Text::tr("Trees"), nullptr, planTrees}},
            .takesClassWeights = true,
            .steps = {Text::tr("tree"), Text::tr("trees"), treesOption().key, true},
            .loss = LossKind::Brier,
            .outOfBag = true};
}

} // namespace cutpoint
