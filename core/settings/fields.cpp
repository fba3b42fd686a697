#include "core/settings/fields.h"

#include "core/base/problem.h"
#include "core/base/text.h"
#include "core/experiment/field_codec.h"

#include <QJsonArray>
#include <QJsonObject>

namespace cutpoint {

QString Field::describe(const Experiment& experiment) const {
    const QJsonValue value = get(experiment);
    if (value.isNull())
        return key == "model.l2" ? formatNumber(experiment.recipe.model.l2OrDefault()) : Text::tr("auto");
    if (type == Type::Choice)
        return choices[codec::choiceIndex(*this, value)].label;
    if (value.isBool())
        return value.toBool() ? Text::tr("yes") : Text::tr("no");
    if (value.isDouble())
        return formatNumber(value.toDouble(), 6);
    if (value.isString())
        return value.toString();
    const QStringList items = value.isObject() ? value.toObject().keys() : value.toVariant().toStringList();
    const bool brief = items.size() <= 4 && !items.contains(QString());
    return items.isEmpty() ? Text::tr("none") : brief ? items.join(", ") : formatCount(items.size());
}

const Field& field(const QString& key) {
    const auto found = std::ranges::find(fields(), key, &Field::key);
    if (found != fields().end())
        return *found;
    QStringList keys;
    for (const Field& known : fields())
        keys << known.key;
    throw InputError(Text::tr("There is no setting %1.").arg(quoted(key)) + suggestion(key, keys));
}

const Choice& choiceOf(SolverKind kind) {
    return field("solver.kind").choices.at(static_cast<std::size_t>(kind));
}

const Choice& choiceOf(ModelKind kind) {
    return field("model.kind").choices.at(static_cast<std::size_t>(kind));
}

const Choice& choiceOf(Rule rule) {
    return field("threshold.rule").choices.at(static_cast<std::size_t>(rule));
}

} // namespace cutpoint
