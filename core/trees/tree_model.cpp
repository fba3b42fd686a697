#include "core/trees/tree_model.h"

#include "core/base/text.h"
#include "core/model/json.h"
#include "core/model/tree_options.h"

namespace cutpoint {
namespace {

Progress stepProgress(int steps, int stepLimit, bool stopped, std::span<const double> seconds) {
    Progress progress{
        .steps = steps, .stepLimit = stepLimit, .termination = stopped ? Termination::Stopped : Termination::Converged};
    for (int step = 0; step <= steps; ++step)
        progress.milestones.push_back({step, step > 0 && step <= std::ssize(seconds) ? seconds[step - 1] : 0});
    return progress;
}

SweepPlan planTreeCount(const Recipe& recipe, const Fit& fit) {
    const int trees = treesOption().in(fit.recipe).value_or(std::max(fit.progress().steps, 1));
    return {.recipe = recipe,
            .key = treesOption().key,
            .values = roundValues(1, std::max(200, trees)),
            .current = trees,
            .warmStart = true};
}

SweepPlan planDepth(const Recipe& recipe, const Fit& fit) {
    return {.recipe = recipe,
            .key = maxDepthOption().key,
            .values = {1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 20},
            .current = maxDepthOption().in(fit.recipe),
            .logarithmic = false,
            .warmStart = true};
}

SweepPlan planMinLeaf(const Recipe& recipe, const Fit& fit) {
    const std::optional<int> current = minLeafOption().in(fit.recipe);
    return {.recipe = recipe,
            .key = minLeafOption().key,
            .values = roundValues(1, std::max(200, current.value_or(1))),
            .current = current};
}

} // namespace

TreeModel::TreeModel(int steps, int stepLimit, bool stopped, std::span<const double> seconds,
                     std::vector<double> importances)
    : Model(stepProgress(steps, stepLimit, stopped, seconds)), importances_(std::move(importances)) {}

std::vector<double> TreeModel::stepSeconds() const {
    std::vector<double> seconds;
    for (const Milestone& milestone : std::span(progress().milestones).subspan(1))
        seconds.push_back(milestone.seconds);
    return seconds;
}

std::vector<int> TreeModel::reached(std::span<const int> steps) const {
    std::vector<int> within(steps.size());
    std::ranges::transform(steps, within.begin(), [&](int step) { return std::min(step, progress().steps); });
    return within;
}

InputKind treeInput(const Recipe&) {
    return {.scaled = false, .everyLevel = true};
}

TreeLimits treeLimits(const Recipe& recipe, int defaultMinLeaf) {
    TreeLimits limits;
    limits.maxDepth = maxDepthOption().in(recipe).value_or(limits.maxDepth);
    limits.minLeaf = minLeafOption().in(recipe).value_or(defaultMinLeaf);
    return limits;
}

Setting maxDepthSetting() {
    return {.field = maxDepthOption(), .hint = Text::tr("no limit")};
}

QString depthPhrase(const Recipe& recipe) {
    const std::optional<int> depth = maxDepthOption().in(recipe);
    return depth ? Text::tr("at most %1").arg(*depth) : Text::tr("unlimited");
}

QStringList limitArguments(const TreeLimits& limits, std::size_t pythonMinLeaf) {
    QStringList arguments;
    if (limits.maxDepth != TreeLimits().maxDepth)
        arguments << QString("max_depth=%1").arg(limits.maxDepth);
    if (limits.minLeaf != pythonMinLeaf)
        arguments << QString("min_samples_leaf=%1").arg(limits.minLeaf);
    return arguments;
}

QJsonObject treeReport(const Fit& fit) {
    const auto& model = static_cast<const TreeModel&>(*fit.model);
    std::map<QString, QJsonValue> importances;
    for (std::size_t term = 0; const double share : model.importances())
        importances[fit.encoder.terms[term++].name] = share;
    double leaves = 0;
    for (std::size_t index = 0; index < model.treeCount(); ++index)
        leaves += model.tree(index).leafCount();
    return {{"importances", objectOf(importances)}, {"leaves", leaves}};
}

SweepKind treeCountSweep(const QString& label) {
    return {"trees", label, nullptr, planTreeCount};
}

SweepKind depthSweep() {
    return {"depth", maxDepthOption().label, nullptr, planDepth};
}

SweepKind minLeafSweep() {
    return {"leaf", minLeafOption().label, nullptr, planMinLeaf};
}

} // namespace cutpoint
