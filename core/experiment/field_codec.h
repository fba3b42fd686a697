#pragma once

#include "core/experiment/field.h"

#include <QJsonObject>

#include <type_traits>

// How each type of setting is written as JSON and read back. `decode` throws an InputError that names the field.

namespace cutpoint::codec {

using ColumnReadings = std::map<QString, ColumnReading>;

QJsonValue encode(const Field& field, bool value);
QJsonValue encode(const Field& field, int value);
QJsonValue encode(const Field& field, double value);
QJsonValue encode(const Field& field, const QString& value);
QJsonValue encode(const Field& field, const EmbeddedFile& value);
QJsonValue encode(const Field& field, const QStringList& value);
QJsonValue encode(const Field& field, const ValuesByClass& value);
QJsonValue encode(const Field& field, const std::vector<Product>& value);
QJsonValue encode(const Field& field, const ColumnReadings& value);
QJsonValue encode(const Field& field, const CellTexts& value);
QJsonValue encode(const Field& field, const RowEdits& value);
QJsonValue encode(const Field& field, const std::vector<ComputedColumn>& value);
QJsonValue encode(const Field& field, const std::vector<RowCondition>& value);

void decode(const Field& field, const QJsonValue& json, bool& value);
void decode(const Field& field, const QJsonValue& json, int& value);
void decode(const Field& field, const QJsonValue& json, double& value);
void decode(const Field& field, const QJsonValue& json, QString& value);
void decode(const Field& field, const QJsonValue& json, EmbeddedFile& value);
void decode(const Field& field, const QJsonValue& json, QStringList& value);
void decode(const Field& field, const QJsonValue& json, ValuesByClass& value);
void decode(const Field& field, const QJsonValue& json, std::vector<Product>& value);
void decode(const Field& field, const QJsonValue& json, ColumnReadings& value);
void decode(const Field& field, const QJsonValue& json, CellTexts& value);
void decode(const Field& field, const QJsonValue& json, RowEdits& value);
void decode(const Field& field, const QJsonValue& json, std::vector<ComputedColumn>& value);
void decode(const Field& field, const QJsonValue& json, std::vector<RowCondition>& value);

std::size_t choiceIndex(const Field& field, const QJsonValue& json);
/// Null is an empty object. With `knownKeys`, any other key is refused.
QJsonObject objectOf(const Field& field, const QJsonValue& json, const QStringList& knownKeys = {});

template <class T>
QJsonValue encode(const Field& field, const std::map<QString, T>& value) {
    QJsonObject object;
    for (const auto& [key, item] : value)
        object[key] = encode(field, item);
    return object;
}

template <class T>
void decode(const Field& field, const QJsonValue& json, std::map<QString, T>& value) {
    const QJsonObject object = objectOf(field, json);
    value.clear();
    for (const QString& key : object.keys())
        decode(field, object[key], value[key]);
}

/// A field lists its choices in the order of the enumeration.
template <class T>
    requires std::is_enum_v<T>
QJsonValue encode(const Field& field, T value) {
    return field.choices.at(static_cast<std::size_t>(value)).name;
}

template <class T>
    requires std::is_enum_v<T>
void decode(const Field& field, const QJsonValue& json, T& value) {
    value = static_cast<T>(choiceIndex(field, json));
}

template <class T>
QJsonValue encode(const Field& field, const std::optional<T>& value) {
    return value ? encode(field, *value) : QJsonValue();
}

template <class T>
void decode(const Field& field, const QJsonValue& json, std::optional<T>& value) {
    if (json.isNull()) {
        value.reset();
        return;
    }
    T decoded{};
    decode(field, json, decoded);
    value = std::move(decoded);
}

} // namespace cutpoint::codec
