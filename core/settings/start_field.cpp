#include "core/base/problem.h"
#include "core/base/text.h"
#include "core/experiment/keys.h"
#include "core/families/list.h"
#include "core/settings/section.h"

#include <QJsonObject>

namespace cutpoint {

Field startField() {
    constexpr double largestWeight = 1e12;
    Field start{.key = keys::solverStart,
                .label = Text::tr("Start"),
                .help = Text::tr("The weights of the scaled terms from which the solver sets out."),
                .type = Field::Type::Structure,
                .minimum = -largestWeight,
                .maximum = largestWeight};
    start.set = [spec = start](Experiment& e, const QJsonValue& json) {
        if (!json.isObject() && !json.isNull())
            throw InputError(
                Text::tr("%1 must be an object in { }, with a weight for each of some terms.").arg(spec.key));
        std::map<QString, double> weights;
        for (const QString& term : json.toObject().keys())
            codec::decode(spec, json[term], weights[term]);
        e.recipe.solver.start = std::move(weights);
    };
    start.get = [](const Experiment& e) {
        QJsonObject json;
        for (const auto& [term, weight] : e.recipe.solver.start)
            json[term] = weight;
        return QJsonValue(json);
    };
    // The linear models are those with one optimum.
    start.applies = [](const Experiment& e) {
        const ModelFamily& family = familyOf(e.recipe);
        return family.convex && family.hasSolver(e.recipe);
    };
    return start;
}

} // namespace cutpoint
