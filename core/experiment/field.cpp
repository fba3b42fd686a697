#include "core/experiment/field.h"

#include "core/base/text.h"
#include "core/experiment/field_codec.h"

#include <QJsonObject>

namespace cutpoint {

QJsonValue Field::value(const Experiment& experiment) const {
    const QJsonValue given = get(experiment);
    return given.isNull() && fallback ? fallback(experiment) : given;
}

QString Field::describe(const Experiment& experiment) const {
    const QJsonValue value = this->value(experiment);
    if (value.isNull())
        return Text::tr("auto");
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

} // namespace cutpoint
