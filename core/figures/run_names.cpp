#include "core/figures/run_names.h"

#include "core/base/text.h"
#include "core/base/wording.h"
#include "core/families/list.h"
#include "core/figures/parts.h"

#include <algorithm>

namespace cutpoint {
namespace {

using Penalties = std::vector<const Option<double>*>;

QString modelName(const Recipe& recipe, const Penalties& penalties) {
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
    for (const Option<double>* penalty : penalties)
        if (family.setting(penalty->key, recipe) && penalty->in(recipe) > 0)
            parts << penalty->label + ' ' + formatNumber(penalty->in(recipe), 2);
    if (recipe.features.degree > 1)
        parts << Text::tr("degree %1").arg(recipe.features.degree);
    return parts.join(", ");
}

/// "learning rate 0.01", or "other painted rows" where the value is too long for a name.
QString settingPhrase(const Field& setting, const Experiment& experiment) {
    constexpr qsizetype longest = 16;
    const QString label = uncapitalised(setting.label);
    const QString value = setting.describe(experiment);
    return value.isEmpty() || value.size() > longest ? Text::tr("other %1").arg(label) : label + ' ' + isolated(value);
}

/// Up to two settings that tell the recipe from its rivals.
QStringList distinguishingSettings(const Recipe& recipe, std::vector<Experiment> rivals) {
    const Experiment own = withoutFiles(recipe);
    QStringList phrases;
    for (const Field& setting : fields()) {
        if (rivals.empty() || phrases.size() == 2 || !setting.applies(own))
            continue;
        const QJsonValue value = setting.value(own);
        if (value.isNull() && setting.key == l1Option().key)
            continue; // the automatic penalty is L2
        if (std::erase_if(rivals, [&](const Experiment& rival) { return setting.value(rival) != value; }) > 0)
            phrases << settingPhrase(setting, own);
    }
    return phrases;
}

} // namespace

Experiment withoutFiles(const Recipe& recipe) {
    Experiment experiment{recipe};
    for (DataSource* source : {&experiment.recipe.data, &experiment.recipe.validation.data})
        source->embedded = source->embeddedLabels = {};
    return experiment;
}

QString nameAmong(const Recipe& recipe, const std::vector<NamedRecipe>& others) {
    // A penalty that every run has tells none of them apart.
    Penalties penalties{&l1Option(), &l2Option()};
    std::erase_if(penalties, [&](const Option<double>* penalty) {
        const auto shares = [&](const NamedRecipe& other) { return penalty->in(*other.recipe) == penalty->in(recipe); };
        return !others.empty() && std::ranges::all_of(others, shares);
    });
    QString name = modelName(recipe, penalties);
    std::vector<Experiment> rivals;
    for (const NamedRecipe& other : others)
        if (modelName(*other.recipe, penalties) == name)
            rivals.push_back(withoutFiles(*other.recipe));
    if (const QString settings = distinguishingSettings(recipe, rivals).join(", "); !settings.isEmpty())
        name = rivals.size() == others.size() ? capitalised(settings) : name + ", " + settings;
    while (std::ranges::count(others, name, &NamedRecipe::name) > 0)
        name = Text::tr("%1, again").arg(name);
    return name;
}

} // namespace cutpoint
