#include "core/experiment/field_codec.h"

#include "core/base/problem.h"
#include "core/base/text.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <algorithm>
#include <cmath>

namespace cutpoint::codec {
namespace {

[[noreturn]] void refuse(const Field& field, const QJsonValue& json, const QString& wanted) {
    const QString written = QJsonDocument(QJsonArray{json}).toJson(QJsonDocument::Compact).mid(1).chopped(1).left(80);
    throw InputError(Text::tr("%1 (%2) must be %3, not %4.").arg(field.label, field.key, wanted, written));
}

bool inRange(const Field& field, const QJsonValue& json) {
    return json.isDouble() && json.toDouble() >= field.minimum && json.toDouble() <= field.maximum;
}

Field roleField(const Field& columns) {
    return {.key = columns.key + ".type",
            .label = columns.label,
            .choices = {{"auto"}, {"number"}, {"category"}, {"ignore"}}};
}

Field testField(const Field& filter) {
    return {.key = filter.key + ".is",
            .label = filter.label,
            .choices = {{"="}, {"!="}, {"<"}, {"<="}, {">"}, {">="}, {"in"}, {"missing"}, {"present"}}};
}

QJsonArray listOf(const Field& field, const QJsonValue& json) {
    if (!json.isArray() && !json.isNull())
        refuse(field, json, Text::tr("a list in [ ]"));
    return json.toArray();
}

/// A part of an object that may be left out.
template <class T>
void decodeIfGiven(const Field& field, const QJsonObject& object, const QString& key, T& value) {
    if (object.contains(key))
        decode(field, object[key], value);
}

/// A number where that loses nothing of the text.
QJsonValue numberOrText(const QString& text) {
    const double number = text.toDouble();
    return std::isfinite(number) && formatExact(number) == text ? QJsonValue(number) : QJsonValue(text);
}

} // namespace

QJsonValue encode(const Field&, bool value) {
    return value;
}

QJsonValue encode(const Field&, int value) {
    return value;
}

QJsonValue encode(const Field&, double value) {
    return value;
}

QJsonValue encode(const Field&, const QString& value) {
    return value;
}

QJsonValue encode(const Field&, const EmbeddedFile& value) {
    return value.id();
}

QJsonValue encode(const Field&, const QStringList& value) {
    return QJsonArray::fromStringList(value);
}

QJsonValue encode(const Field& field, const ValuesByClass& value) {
    QJsonArray classes;
    for (const QStringList& values : value)
        classes << (values.size() == 1 ? values.front() : encode(field, values));
    return classes;
}

QJsonValue encode(const Field& field, const std::vector<Product>& value) {
    QJsonArray products;
    for (const Product& product : value)
        products << encode(field, product.columns);
    return products;
}

QJsonValue encode(const Field& field, const ColumnReadings& value) {
    QJsonObject object;
    for (const auto& [name, reading] : value) {
        QJsonObject json{{"type", encode(roleField(field), reading.type)}, {"missing", encode(field, reading.missing)}};
        if (reading.literal)
            json["literal"] = true;
        if (!reading.name.isEmpty())
            json["name"] = reading.name;
        if (!reading.levels.empty())
            json["levels"] = encode(field, reading.levels);
        object[name] = json;
    }
    return object;
}

QJsonValue encode(const Field& field, const CellTexts& value) {
    return encode(field, value.toStdMap());
}

QJsonValue encode(const Field& field, const RowEdits& value) {
    QJsonArray list;
    for (const auto& [row, edit] : value.asKeyValueRange()) {
        QJsonObject object{{"row", qint64{row}}, {"erased", edit.erased}, {"cells", encode(field, edit.cells)}};
        if (edit.added)
            object["added"] = true;
        if (!edit.original.empty())
            object["original"] = encode(field, edit.original);
        list << object;
    }
    return list;
}

QJsonValue encode(const Field&, const std::vector<ComputedColumn>& value) {
    QJsonArray list;
    for (const auto& [name, formula] : value)
        list << QJsonObject{{"name", name}, {"formula", formula}};
    return list;
}

QJsonValue encode(const Field& field, const std::vector<RowCondition>& value) {
    QJsonArray list;
    for (const auto& [column, test, values] : value) {
        QJsonObject object{{"column", column}, {"is", encode(testField(field), test)}};
        QJsonArray cells;
        for (const QString& text : values)
            cells << numberOrText(text);
        if (!cells.isEmpty())
            object["value"] = cells.size() == 1 && test != RowTest::OneOf ? cells.first() : QJsonValue(cells);
        list << object;
    }
    return list;
}

void decode(const Field& field, const QJsonValue& json, bool& value) {
    if (!json.isBool())
        refuse(field, json, Text::tr("true or false"));
    value = json.toBool();
}

void decode(const Field& field, const QJsonValue& json, int& value) {
    if (!inRange(field, json) || std::floor(json.toDouble()) != json.toDouble())
        refuse(field, json,
               Text::tr("a whole number from %1 to %2").arg(formatExact(field.minimum), formatExact(field.maximum)));
    value = static_cast<int>(json.toDouble());
}

void decode(const Field& field, const QJsonValue& json, double& value) {
    if (!inRange(field, json))
        refuse(field, json,
               field.minimum < -1e300
                   ? Text::tr("a number")
                   : Text::tr("a number from %1 to %2").arg(formatExact(field.minimum), formatExact(field.maximum)));
    value = json.toDouble();
}

// A class or a column may well be called 1 or true, and nobody thinks of quoting that.
void decode(const Field& field, const QJsonValue& json, QString& value) {
    if (json.isArray() || json.isObject())
        refuse(field, json, Text::tr("one piece of text"));
    value = json.isDouble() ? formatExact(json.toDouble()) : json.toVariant().toString();
}

void decode(const Field& field, const QJsonValue& json, EmbeddedFile& value) {
    if (EmbeddedFile::isId(json.toString())) {
        value = EmbeddedFile::withId(json.toString());
        if (value.isEmpty())
            refuse(field, json, Text::tr("the id of an undamaged file in embedded_files"));
        return;
    }
    const auto decoded =
        QByteArray::fromBase64Encoding(json.toString().toLatin1(), QByteArray::AbortOnBase64DecodingErrors);
    if (!decoded || !(json.isString() || json.isNull()))
        refuse(field, json, Text::tr("a file's bytes in Base64"));
    value = *decoded;
}

void decode(const Field& field, const QJsonValue& json, QStringList& value) {
    const bool single = !json.isArray() && !json.isNull() && !json.isUndefined();
    const QJsonArray items = single ? QJsonArray{json} : json.toArray();
    value.clear();
    for (const auto& item : items)
        decode(field, item, value.emplace_back());
}

void decode(const Field& field, const QJsonValue& json, ValuesByClass& value) {
    const QJsonArray classes = json.toArray();
    if (!json.isNull() &&
        (!json.isArray() || classes.size() == 1 || classes.contains(QJsonArray()) || classes.contains(QJsonValue())))
        refuse(field, json, Text::tr("a list of two or more classes, each a value or a list of values"));
    value.clear();
    for (const auto& item : classes)
        decode(field, item, value.emplace_back());
}

void decode(const Field& field, const QJsonValue& json, std::vector<Product>& value) {
    const QJsonArray products = json.toArray();
    const auto isProduct = [](const QJsonValue& item) {
        return item.toArray().size() >= 2 && item.toArray().size() <= 4;
    };
    if (!json.isNull() && !(json.isArray() && std::all_of(products.begin(), products.end(), isProduct)))
        refuse(field, json, Text::tr("a list of lists, each of two to four columns"));
    value.clear();
    for (const auto& item : products)
        decode(field, item, value.emplace_back().columns);
}

void decode(const Field& field, const QJsonValue& json, ColumnReadings& value) {
    const QJsonObject object = objectOf(field, json);
    value.clear();
    for (const QString& name : object.keys()) {
        const QJsonObject reading = objectOf(field, object[name], {"type", "missing", "literal", "name", "levels"});
        decode(roleField(field), reading.contains("type") ? reading["type"] : "auto", value[name].type);
        decode(field, reading["missing"], value[name].missing);
        decodeIfGiven(field, reading, "literal", value[name].literal);
        decodeIfGiven(field, reading, "name", value[name].name);
        decodeIfGiven(field, reading, "levels", value[name].levels);
    }
}

void decode(const Field& field, const QJsonValue& json, CellTexts& value) {
    std::map<QString, QString> texts;
    decode(field, json, texts);
    value = CellTexts(std::move(texts));
}

void decode(const Field& field, const QJsonValue& json, RowEdits& value) {
    const QJsonArray items = listOf(field, json);
    value.clear();
    for (const auto& item : items) {
        const QJsonObject object = objectOf(field, item, {"row", "erased", "cells", "added", "original"});
        int row = 0;
        decode({.key = field.key + ".row", .label = field.label, .maximum = 2e9}, object["row"], row);
        RowEdit& edit = value[row];
        decodeIfGiven(field, object, "erased", edit.erased);
        decodeIfGiven(field, object, "cells", edit.cells);
        decodeIfGiven(field, object, "added", edit.added);
        decodeIfGiven(field, object, "original", edit.original);
    }
}

void decode(const Field& field, const QJsonValue& json, std::vector<ComputedColumn>& value) {
    const QJsonArray items = listOf(field, json);
    value.clear();
    for (const auto& item : items) {
        const QJsonObject object = objectOf(field, item, {"name", "formula"});
        auto& [name, formula] = value.emplace_back();
        decodeIfGiven(field, object, "name", name);
        decodeIfGiven(field, object, "formula", formula);
        if (name.isEmpty() || formula.isEmpty())
            refuse(field, item, Text::tr("a list of columns, each with a name and a formula"));
    }
}

void decode(const Field& field, const QJsonValue& json, std::vector<RowCondition>& value) {
    const QJsonArray items = listOf(field, json);
    value.clear();
    for (const auto& item : items) {
        const QJsonObject object = objectOf(field, item, {"column", "is", "value"});
        if (!object.contains("column") || !object.contains("is"))
            refuse(field, item, Text::tr("a list of conditions, each with “column” and “is”"));
        auto& [column, test, values] = value.emplace_back();
        decode(field, object["column"], column);
        decode(testField(field), object["is"], test);
        decode(field, object["value"], values);
        const bool takesList = test == RowTest::OneOf || test == RowTest::Unequal;
        if (!takesValues(test) && !values.isEmpty())
            refuse(field, item, Text::tr("a condition without a value"));
        if (takesList && values.isEmpty())
            refuse(field, item, Text::tr("a condition with a value or a list of them"));
        if (takesValues(test) && !takesList && values.size() != 1)
            refuse(field, item, Text::tr("a condition with one value"));
    }
}

QJsonObject objectOf(const Field& field, const QJsonValue& json, const QStringList& knownKeys) {
    if (!json.isObject() && !json.isNull())
        refuse(field, json, Text::tr("an object in { }"));
    QJsonObject object = json.toObject();
    for (const QString& key : knownKeys.isEmpty() ? QStringList() : object.keys())
        if (!knownKeys.contains(key))
            throw InputError(Text::tr("%1 has no setting %2.").arg(field.key, quoted(key)) +
                             suggestion(key, knownKeys));
    return object;
}

std::size_t choiceIndex(const Field& field, const QJsonValue& json) {
    QStringList names;
    for (const Choice& choice : field.choices)
        names << choice.name;
    if (!json.isString())
        refuse(field, json, Text::tr("one of %1").arg(names.join(", ")));
    const qsizetype index = names.indexOf(json.toString());
    if (index < 0)
        throw InputError(Text::tr("%1 cannot be %2.").arg(field.key, quoted(json.toString())) +
                         suggestion(json.toString(), names) + ' ' +
                         Text::tr("The choices are %1.").arg(names.join(", ")));
    return index;
}

} // namespace cutpoint::codec
