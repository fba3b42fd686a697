#include "core/experiment/field.h"

#include "core/base/text.h"
#include "core/experiment/field_codec.h"
#include "core/experiment/keys.h"

#include <QJsonArray>
#include <QJsonObject>

namespace cutpoint {
namespace {

/// One entry of a list or a map. Empty for one that is too involved to give in a word.
QString entryText(const QJsonValue& value, const QString& joiner) {
    if (value.isDouble())
        return formatNumber(value.toDouble(), 6);
    if (value.isObject())
        return value["name"].toString(value["column"].toString());
    return value.isArray() ? value.toVariant().toStringList().join(joiner) : value.toString();
}

/// "age: 10" for each entry of a map, "age × sex" for each product.
QStringList entriesOf(const Field& field, const QJsonValue& value) {
    const QString joiner = field.key == keys::featuresProducts ? " × " : " + ";
    QStringList entries;
    for (const QJsonValue entry : value.toArray())
        entries << entryText(entry, joiner);
    const QJsonObject map = value.toObject();
    for (const QString& key : map.keys())
        entries << (map[key].isObject() ? key : key + ": " + entryText(map[key], joiner));
    return entries;
}

} // namespace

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
    const QStringList items = entriesOf(*this, value);
    constexpr qsizetype maxListed = 4;
    if (items.isEmpty())
        return Text::tr("none");
    if (items.size() <= maxListed && !items.contains(QString()))
        return items.join(", ");
    return value.isObject() && items.size() > maxListed
               ? Text::tr("%1 and %2 more")
                     .arg(items.first(maxListed).join(", "), formatCount(items.size() - maxListed))
               : formatCount(items.size());
}

} // namespace cutpoint
