#include "core/settings/fields.h"

#include "core/base/problem.h"
#include "core/base/text.h"
#include "core/experiment/keys.h"
#include "core/families/list.h"

namespace cutpoint {

const Field& field(const QString& key) {
    const auto found = std::ranges::find(fields(), key, &Field::key);
    if (found != fields().end())
        return *found;
    QStringList keys;
    for (const Field& known : fields())
        keys << known.key;
    throw InputError(Text::tr("There is no setting %1.").arg(quoted(key)) + suggestion(key, keys));
}

Recipe inForce(Recipe recipe) {
    const Experiment given{recipe};
    const Experiment defaults;
    Experiment used{std::move(recipe)};
    for (const Field& each : fields()) {
        if (!each.applies(given))
            each.set(used, each.get(defaults));
        else if (each.fallback)
            each.set(used, each.value(given));
    }
    return std::move(used.recipe);
}

Penalty penaltyInForce(const Recipe& recipe) {
    const Experiment experiment{recipe};
    const auto strength = [&](const Field& spec) {
        return spec.applies(experiment) ? spec.value(experiment).toDouble() : 0;
    };
    return {strength(field(l1Option().key)), strength(field(l2Option().key))};
}

Recipe endingAt(const Recipe& recipe, int step) {
    Experiment experiment{recipe};
    if (const QString& key = familyOf(recipe).steps.limitKey; !key.isEmpty())
        field(key).set(experiment, std::max(step, 1));
    return experiment.recipe;
}

const Choice& choiceOf(Rule rule) {
    return field(keys::thresholdRule).choices.at(static_cast<std::size_t>(rule));
}

} // namespace cutpoint
