#include "core/project/comparisons.h"

#include "core/base/text.h"
#include "core/families/list.h"
#include "core/settings/fields.h"

namespace cutpoint {
namespace {

QString shortName(const Recipe& recipe) {
    const ModelFamily& family = familyOf(recipe);
    const bool ownSolver = family.hasSolver(recipe) && recipe.solver.kind != SolverKind::Auto;
    QStringList parts;
    if (&family != &families().front())
        parts << family.label;
    else if (!ownSolver)
        parts << family.label.section(' ', 0, 0);
    if (ownSolver)
        parts << choiceOf(recipe.solver.kind).label;
    if (const QString column = family.input(recipe).column; !column.isEmpty())
        return column;
    for (const Option<double>* penalty : {&l1Option(), &l2Option()})
        if (family.setting(penalty->key, recipe) && penalty->in(recipe) > 0)
            parts << penalty->label + ' ' + formatNumber(penalty->in(recipe), 2);
    if (recipe.features.degree > 1)
        parts << Text::tr("degree %1").arg(recipe.features.degree);
    return parts.join(", ");
}

} // namespace

std::vector<PinnedRecipe> solverRace(const Recipe& recipe) {
    using enum SolverKind;
    std::vector<PinnedRecipe> race;
    for (const SolverKind kind : {Gd, Sgd, Minibatch, Adam, Lbfgs, Newton}) {
        if (!canSolve(kind, recipe) || kind == recipe.solver.kind)
            continue;
        race.push_back({choiceOf(kind).label, recipe});
        race.back().recipe.solver = {
            .kind = kind, .epochs = recipe.solver.epochs, .batchSize = recipe.solver.batchSize};
    }
    return race;
}

std::vector<PinnedRecipe> penaltyComparison(const Recipe& recipe) {
    const Penalty penalty = penaltyInForce(recipe);
    const double own = penalty.l1 + penalty.l2;
    const double strength = own > 0 ? own : 0.05;
    std::vector<PinnedRecipe> variants;
    const auto add = [&](const QString& name, double l1, double l2) {
        const Experiment variant = edited(edited({recipe}, l1Option().key, l1), l2Option().key, l2);
        try {
            validate(variant);
        } catch (const InputError&) {
            return; // some models need a penalty
        }
        variants.push_back({name, variant.recipe});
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
        pin.name = Text::tr("%1, stopped").arg(pin.name);
        pin.recipe = endingAt(run.recipe, run.history.back()->epoch);
    }
    const QString base = pin.name;
    for (int copy = 2; std::ranges::count(others, pin.name, &PinnedRecipe::name) > 0; ++copy)
        pin.name = QString("%1 (%2)").arg(base, QString::number(copy));
    return pin;
}

} // namespace cutpoint
