#pragma once

#include "core/base/problem.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QVariant>

#include <cmath>
#include <tuple>

// Plain structs to JSON and back. Beside a struct, `membersOf(const T&)` gives a tuple of pairs, each a key and a
// pointer to a member; beside an enumeration, `namesOf(T)` gives its names. Saved models depend on those names.

namespace cutpoint {

/// Names the part of a model file that is wrong.
struct Damage : std::exception {
    explicit Damage(QString part) : part(std::move(part)) {}
    QString part;
};

inline void requireIntact(bool holds, const char* part) {
    if (!holds)
        throw Damage(part);
}

/// Null for what JSON cannot hold.
inline QJsonValue numberJson(std::optional<double> value) {
    return value && std::isfinite(*value) ? QJsonValue(*value) : QJsonValue();
}

/// A map is sorted, and an object with many keys is slow to fill in any other order.
inline QJsonObject objectOf(const std::map<QString, QJsonValue>& members) {
    QJsonObject object;
    for (const auto& [key, value] : members)
        object.insert(key, value);
    return object;
}

template <class T>
concept HasMembers = requires(T value) { membersOf(value); };
template <class T>
concept IsList = !std::is_same_v<T, QString> && requires(T value) { value.emplace_back(); };

template <HasMembers T, class Visit>
void forEachMember(T& value, const Visit& visit) {
    std::apply([&](const auto&... member) { (visit(member.first, value.*member.second), ...); }, membersOf(value));
}

template <class T>
QJsonValue stored(const T& value) {
    if constexpr (HasMembers<T>) {
        QJsonObject object;
        forEachMember(value, [&](const char* key, const auto& member) { object[key] = stored(member); });
        return object;
    } else if constexpr (IsList<T>) {
        QJsonArray list;
        for (const auto& item : value)
            list << stored(item);
        return list;
    } else if constexpr (std::is_same_v<T, std::optional<double>>) {
        return value ? QJsonValue(*value) : QJsonValue();
    } else if constexpr (std::is_enum_v<T>) {
        return namesOf(value)[static_cast<int>(value)];
    } else {
        return value;
    }
}

/// Checks the type of each value, but not that the parts agree. Throws a Damage that names `key` or a member.
template <class T>
T restored(const QJsonValue& json, const char* key) {
    T value{};
    if constexpr (HasMembers<T>) {
        forEachMember(value, [&]<class Member>(const char* name, Member& member) {
            member = restored<Member>(json[name], name);
        });
    } else if constexpr (IsList<T>) {
        requireIntact(json.isArray(), key);
        for (const QJsonValue item : json.toArray())
            value.push_back(restored<typename T::value_type>(item, key));
    } else if constexpr (std::is_same_v<T, std::optional<double>>) {
        if (!json.isNull())
            value = restored<double>(json, key);
    } else if constexpr (std::is_enum_v<T>) {
        const qsizetype index = namesOf(value).indexOf(json.toString());
        requireIntact(index >= 0, key);
        value = static_cast<T>(index);
    } else {
        value = json.toVariant().value<T>();
        requireIntact(QJsonValue(value) == json, key);
    }
    return value;
}

} // namespace cutpoint
