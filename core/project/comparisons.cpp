#include "core/project/comparisons.h"

#include "core/base/text.h"
#include "core/settings/fields.h"

namespace cutpoint {
namespace {

QString shortName(const Recipe& recipe) {
    const ModelSettings& model = recipe.model;
    const bool ownSolver = model.isLinear() && recipe.solver.kind != SolverKind::Auto;
    QStringList parts;
    if (model.kind != ModelKind::Logistic || !ownSolver)
        parts << (model.kind == ModelKind::Logistic ? Text::tr("Logistic") : choiceOf(model.kind).label);
    if (ownSolver)
        parts << choiceOf(recipe.solver.kind).label;
    if (model.isLinear() && model.l1 > 0)
        parts << Text::tr("L1 %1").arg(formatNumber(model.l1, 2));
    if (model.isLinear() && model.l2.value_or(0) > 0)
        parts << Text::tr("L2 %1").arg(formatNumber(model.l2, 2));
    if (recipe.features.degree > 1)
        parts << Text::tr("degree %1").arg(recipe.features.degree);
    return parts.join(", ");
}

} // namespace

std::vector<PinnedRecipe> solverRace(const Recipe& recipe) {
    using enum SolverKind;
    std::vector<PinnedRecipe> race;
    for (const SolverKind kind : {Gd, Sgd, Minibatch, Adam, Lbfgs, Newton}) {
        if (!canSolve(kind, recipe.model) || kind == recipe.solver.kind)
            continue;
        race.push_back({choiceOf(kind).label, recipe});
        race.back().recipe.solver = {
            .kind = kind, .epochs = recipe.solver.epochs, .batchSize = recipe.solver.batchSize};
    }
    return race;
}

std::vector<PinnedRecipe> penaltyComparison(const Recipe& recipe) {
    const double own = recipe.model.l1 + recipe.model.l2OrDefault();
    const double strength = own > 0 ? own : 0.05;
    std::vector<PinnedRecipe> variants;
    const auto add = [&](const QString& name, double l1, double l2) {
        Recipe variant = recipe;
        variant.model.l1 = l1;
        variant.model.l2 = l2;
        variant.model.firth = false;
        if (variant.model.kind == ModelKind::Logistic || variant.model.isPenalised())
            variants.push_back({name, variant});
    };
    add(Text::tr("No penalty"), 0, 0);
    add(Text::tr("L1"), strength, 0);
    add(Text::tr("L2"), 0, strength);
    add(Text::tr("L1 and L2"), strength / 2, strength / 2);
    return variants;
}

PinnedRecipe pinnedRecipe(const Run& run, const std::vector<PinnedRecipe>& others) {
    PinnedRecipe pin{shortName(run.recipe), run.recipe};
    if (run.state == Run::State::Stopped && !run.history.empty()) {
        // A saved project can only train it again, so the recipe must end where this run did.
        const int reached = std::max(1, run.history.back()->epoch);
        pin.name = Text::tr("%1, stopped").arg(pin.name);
        if (run.recipe.model.isLinear())
            pin.recipe.solver.epochs = reached;
        else
            pin.recipe.model.trees = reached;
    }
    const QString base = pin.name;
    for (int copy = 2; std::ranges::count(others, pin.name, &PinnedRecipe::name) > 0; ++copy)
        pin.name = QString("%1 (%2)").arg(base, QString::number(copy));
    return pin;
}

} // namespace cutpoint
