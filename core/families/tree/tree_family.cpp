#include "core/base/text.h"
#include "core/model/json.h"
#include "core/model/tree_options.h"
#include "core/trees/exact_growth.h"
#include "core/trees/leaf_finder.h"
#include "core/trees/tree_json.h"
#include "core/trees/tree_model.h"

namespace cutpoint {
namespace {

const Option<QString>& criterionOption() {
    static const Option<QString> option{
        {.key = "model.criterion",
         .label = Text::tr("Impurity"),
         .help = Text::tr("The measure of how mixed a node's classes are. Each question lowers it as far as it can."),
         .type = Field::Type::Choice,
         .choices = {{"gini", Text::tr("Gini")}, {"entropy", Text::tr("Entropy")}}}};
    return option;
}

const Option<double>& pruneOption() {
    static const Option<double> option{
        {.key = "model.prune",
         .label = Text::tr("Pruning"),
         .help = Text::tr(
             "The cost of a leaf: a branch stays only if it lowers the impurity by more than its extra leaves cost. "
             "If left out it is chosen on the training rows, or is 0 once a depth or leaf size is given."),
         .type = Field::Type::LogNumber,
         .maximum = 10,
         .usualMinimum = 1e-5,
         .usualMaximum = 0.2}};
    return option;
}

Impurity impurityOf(const Recipe& recipe) {
    return criterionOption().of(recipe) == "entropy" ? Impurity::Entropy : Impurity::Gini;
}

/// All that a tree was made by.
struct TreeSettings {
    ExactGrowth growth;
    double leafCost = 0;

    /// Whether the tree of these settings is a part of the other's.
    bool isWithin(const TreeSettings& other) const {
        return growth.impurity == other.growth.impurity && growth.classWeights == other.growth.classWeights &&
               growth.limits.minLeaf == other.growth.limits.minLeaf &&
               growth.limits.maxDepth <= other.growth.limits.maxDepth && leafCost >= other.leafCost;
    }

    /// As in scikit-learn, a cost of 0 keeps even the splits that gain nothing.
    CountedTree cutBack(const CountedTree& grown) const {
        const CountedTree limited = grown.toDepth(static_cast<int>(growth.limits.maxDepth));
        return leafCost > 0 ? limited.pruned(leafCost) : limited;
    }
};

/// A step is a level, and the tree at a step is the one that a limit of so many levels would give.
class DecisionTree : public TreeModel {
public:
    DecisionTree(CountedTree counted, TreeSettings settings, std::size_t columns, std::span<const double> seconds,
                 bool stopped)
        : TreeModel(counted.depth(), counted.depth(), stopped, seconds, counted.importances(columns)),
          tree_(counted.withShares()), counted_(std::move(counted)), settings_(std::move(settings)) {}
    /// From a file.
    explicit DecisionTree(Tree tree) : TreeModel(0, 0, false, {}, {}), tree_(std::move(tree)) {}

    ScoreMatrix score(const DesignMatrix& x, const Job& job) const override {
        ScoreMatrix scores(x.rows, std::max<int>(2, tree_.outputs));
        forEachBlock(x, [&](LeafFinder& block) {
            job.checkpoint();
            std::vector<double> shares(tree_.outputs);
            for (const auto [row, leaf] : block.find(tree_)) {
                tree_.addOutputs(leaf, shares.data());
                for (std::size_t output = 0; output < shares.size(); ++output)
                    scores.columns[output][block.first() + row] = std::exchange(shares[output], 0);
            }
        });
        return scores;
    }
    ScoreScale scale() const override { return ScoreScale::Probability; }
    QJsonObject save() const override {
        return {{"tree", QJsonObject{{"outputs", static_cast<int>(tree_.outputs)}, {"nodes", treeToJson(tree_)}}}};
    }

    ModelPtr atStep(int depth) const override {
        if (depth >= progress().steps)
            return shared_from_this();
        TreeSettings shallower = settings_;
        shallower.growth.limits.maxDepth = depth;
        return partFor(shallower);
    }

    std::size_t treeCount() const override { return 1; }
    const Tree& tree(std::size_t) const override { return tree_; }

    /// Null unless the tree of these settings is a part of this one.
    ModelPtr partFor(const TreeSettings& wanted, bool stopped = false) const {
        if (!wanted.isWithin(settings_))
            return nullptr;
        return std::make_shared<DecisionTree>(wanted.cutBack(counted_), wanted, importances().size(), stepSeconds(),
                                              stopped);
    }

private:
    Tree tree_;
    CountedTree counted_;
    TreeSettings settings_;
};

ModelPtr trainTree(const TrainingSet& set, const Job& job) {
    TreeSettings settings{{impurityOf(set.recipe), set.classWeights(), treeLimits(set.recipe)},
                          pruneOption().in(set.recipe).value_or(0)};
    if (const auto* earlier = static_cast<const DecisionTree*>(set.warmStart))
        if (ModelPtr part = earlier->partFor(settings))
            return part;

    std::vector<double> seconds;
    const auto modelOf = [&](const CountedTree& grown) {
        return std::make_shared<DecisionTree>(settings.cutBack(grown), settings, set.x.columns, seconds, job.stopped());
    };
    Stopwatch working;
    const auto whole =
        modelOf(growExactTree(set.x, set.rows.classes, settings.growth, job, [&](const CountedTree& soFar) {
            seconds.push_back((seconds.empty() ? 0 : seconds.back()) + working.seconds());
            if (set.onStep && settings.leafCost == 0)
                set.onStep(static_cast<int>(seconds.size()), [&] { return modelOf(soFar); });
            working = {};
        }));
    // Which levels survive pruning is known only at the end, so a watcher is shown them then.
    for (int depth = 1; set.onStep && settings.leafCost > 0 && depth <= whole->progress().steps && !job.stopped();
         ++depth) {
        ModelPtr shown = whole->atStep(depth);
        if (shown->progress().steps == depth)
            set.onStep(depth, [&] { return shown; });
        if (job.stopped() && depth < whole->progress().steps) {
            settings.growth.limits.maxDepth = depth;
            return whole->partFor(settings, true);
        }
    }
    return whole;
}

/// Kish's effective sample size, (Σw)² / Σw². Without class weights it is the number of rows.
double effectiveRows(const TrainingSet& set) {
    double sum = 0;
    double squares = 0;
    for (int id = 0; const double weight : set.classWeights()) {
        const auto rows = static_cast<double>(set.rows.classes.counts()[id++]);
        sum += rows * weight;
        squares += rows * weight * weight;
    }
    return sum * sum / squares;
}

/// The lowest cost is a fraction of one row's share of the impurity. The highest is the BIC's penalty for the three
/// parameters of a split; a higher one wins on the folds of a small table only by chance, and leaves a stump.
std::vector<double> leafCostsFor(double n) {
    return roundValues(std::min(0.2 / n, 0.01), std::min(1.5 * std::log(n) / n, 0.1));
}

std::optional<Recipe> choosePruning(const TrainingSet& set, const Tuner& tuner, const Job& job) {
    if (pruneOption().in(set.recipe))
        return {};
    if (maxDepthOption().in(set.recipe) || minLeafOption().in(set.recipe) || maxFolds(set.rows) < 2) {
        Recipe unpruned = set.recipe;
        pruneOption().put(unpruned, 0);
        return unpruned;
    }
    // Each fold grows one tree, which the rising costs cut back further and further.
    Candidates candidates{.warmStart = true};
    for (const double cost : leafCostsFor(effectiveRows(set)))
        pruneOption().put(candidates.recipes.emplace_back(set.recipe), cost);
    Trials trials = tuner(candidates);
    if (job.stopped())
        return {};
    std::ranges::reverse(trials); // a tie goes to the smaller tree
    return candidates.recipes[trials.size() - 1 - leastLoss(trials)];
}

ModelPtr loadTree(const QJsonObject& file, const Encoder& encoder) {
    if (!file.contains("tree"))
        return nullptr;
    const QJsonValue json = file["tree"];
    const int outputs = restored<int>(json["outputs"], "outputs");
    requireOutputs(outputs, "outputs");
    return std::make_shared<DecisionTree>(treeFromJson(json["nodes"], encoder.terms.size(), LeafKind::Shares, outputs));
}

QStringList treeMethods(const Fit& fit, const Dataset&) {
    QStringList sentences = {
        Text::tr("The model was a decision tree (CART; leaves: %1; depth: %2; smallest leaf: %3), grown by %4 with "
                 "cuts midway between values.")
            .arg(formatCount(static_cast<const TreeModel&>(*fit.model).tree(0).leafCount()), depthPhrase(fit.recipe),
                 QString::number(treeLimits(fit.recipe).minLeaf),
                 impurityOf(fit.recipe) == Impurity::Gini ? Text::tr("Gini impurity") : Text::tr("entropy"))};
    if (const double cost = pruneOption().in(fit.recipe).value_or(0); cost > 0)
        sentences << Text::tr("It was pruned by cost and complexity, at a cost of %1 for each leaf.")
                         .arg(formatNumber(cost, 6));
    return sentences;
}

PythonEstimator treePython(PythonCode& code, const Fit& fit, const Dataset&) {
    TreeLimits limits = treeLimits(fit.recipe);
    if (!fit.progress().converged())
        limits.maxDepth = std::max(fit.progress().steps, 1);
    QStringList arguments = limitArguments(limits);
    if (impurityOf(fit.recipe) == Impurity::Entropy)
        arguments << "criterion=\"entropy\"";
    if (const double cost = pruneOption().in(fit.recipe).value_or(0); cost > 0)
        arguments << "ccp_alpha=" + formatExact(cost);
    arguments << "random_state=0";
    code.caveats
        << "Where two questions are equally good, scikit-learn picks one at random and Cutpoint takes the first.";
    if (fit.recipe.validation.kind == ValidationKind::KFold && pruneOption().in(fit.recipe) > 0)
        code.caveats << "If the pruning was left to Cutpoint, it chose again in each fold. This script uses one value.";
    return {code.use("tree", "DecisionTreeClassifier"), arguments};
}

QJsonObject decisionTreeReport(const Fit& fit, const Dataset&) {
    QJsonObject json = treeReport(fit);
    json["depth"] = fit.progress().steps;
    json["prune"] = pruneOption().in(fit.recipe).value_or(0);
    return json;
}

SweepPlan planPruning(const Recipe& recipe, const Fit& fit) {
    const std::optional<double> cost = pruneOption().in(fit.recipe);
    return {.recipe = recipe,
            .key = pruneOption().key,
            .values = roundValues(1e-5, 0.2),
            .current = cost > 0 ? cost : std::nullopt};
}

/// Models are compared by log loss, which punishes the certainty of small leaves.
std::vector<Recipe> treeContenders(const Recipe& plain, const DataShape& shape) {
    const auto rows = static_cast<double>(shape.rows);
    std::vector<Recipe> recipes;
    for (const double cost : roundValues(0.7 / rows, 7 / rows, {1, 3})) {
        pruneOption().put(recipes.emplace_back(plain), cost);
        minLeafOption().put(recipes.back(), static_cast<int>(std::ceil(std::sqrt(rows) / 2)));
    }
    return recipes;
}

} // namespace

ModelFamily treeFamily() {
    return {.id = "tree",
            .label = Text::tr("Decision tree"),
            .input = treeInput,
            .train = trainTree,
            .load = loadTree,
            .methods = treeMethods,
            .python = treePython,
            .report = decisionTreeReport,
            .settings = {maxDepthSetting(),
                         {.field = minLeafOption(), .hint = "1"},
                         {pruneOption()},
                         {.field = criterionOption(), .fallback = "gini", .seldom = true}},
            .choose = choosePruning,
            .sweeps = {depthSweep(), {"prune", pruneOption().label, nullptr, planPruning}, minLeafSweep()},
            .takesClassWeights = true,
            .steps = {Text::tr("level"), Text::tr("levels"), maxDepthOption().key},
            .loss = LossKind::Brier,
            .panels = {"tree"},
            .contenders = treeContenders,
            .takesManyClasses = true};
}

} // namespace cutpoint
