#include "core/project/comparisons.h"

#include "core/base/text.h"
#include "core/figures/run_names.h"
#include "core/settings/fields.h"

namespace cutpoint {

std::vector<PinnedRecipe> solverRace(const Recipe& recipe) {
    using enum SolverKind;
    std::vector<PinnedRecipe> race;
    for (const SolverKind kind : {Gd, Sgd, Minibatch, Adam, Lbfgs, Newton}) {
        if (!canSolve(kind, recipe) || kind == recipe.solver.kind)
            continue;
        race.push_back({choiceOf(kind).label, recipe});
        race.back().recipe.solver = {.kind = kind,
                                     .epochs = recipe.solver.epochs,
                                     .batchSize = recipe.solver.batchSize,
                                     .start = recipe.solver.start};
    }
    return race;
}

std::vector<PinnedRecipe> penaltyComparison(const Recipe& recipe) {
    const Penalty penalty = penaltyInForce(recipe);
    // A default L2 is too slight to tell the four apart.
    const double own = penalty.l1 + (l2Option().in(recipe) ? penalty.l2 : 0);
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

/// A saved project can only train a pin again, so its recipe must end where the run did.
static Recipe recipeAsStopped(const Run& run) {
    Recipe recipe = endingAt(run.fit->recipe, run.history.back()->epoch);
    // What was worked out for the fit may repeat what was given, as an SVM's L2 repeats its C.
    if (const auto settle = run.fit->family->settle)
        settle(recipe, run.fit->recipe);
    recipe.model.calibration = run.fit->calibrationKind();
    if (recipe.validation.kind == ValidationKind::KFold && run.folds.empty())
        recipe.validation.kind = ValidationKind::None;
    return recipe;
}

PinnedRecipe pinnedRecipe(const Run& run, const std::vector<PinnedRecipe>& others) {
    const bool stopped = run.state == Run::State::Stopped && !run.history.empty();
    PinnedRecipe pin{.recipe = stopped ? recipeAsStopped(run) : run.recipe};
    std::vector<NamedRecipe> named;
    named.reserve(others.size());
    for (const PinnedRecipe& other : others)
        named.push_back({other.name, &other.recipe});
    pin.name = nameAmong(pin.recipe, named);
    if (stopped)
        pin.name = Text::tr("%1, stopped").arg(pin.name);
    return pin;
}

} // namespace cutpoint
