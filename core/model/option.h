#pragma once

#include "core/experiment/field.h"

#include <QVariant>

namespace cutpoint {

/// Null if the option was left out.
inline QJsonValue optionValue(const Recipe& recipe, const QString& key) {
    const auto found = recipe.model.options.find(key);
    return found == recipe.model.options.end() ? QJsonValue() : found->second;
}

/// Null leaves the option out.
inline void setOption(Recipe& recipe, const QString& key, const QJsonValue& value) {
    if (value.isNull())
        recipe.model.options.erase(key);
    else
        recipe.model.options[key] = value;
}

/// A setting that a family declares: its field, with typed access to its value. A choice is read as its name. The
/// field table fills in the field's functions; give `set` only for a value that is no flag, number, choice or text.
template <class T>
struct Option : Field {
    std::optional<T> in(const Recipe& recipe) const {
        const QJsonValue value = optionValue(recipe, key);
        return value.isNull() ? std::nullopt : std::optional(value.toVariant().value<T>());
    }
    /// For an option with a fallback, in a recipe that is in force.
    T of(const Recipe& recipe) const { return in(recipe).value(); }
    void put(Recipe& recipe, const std::optional<T>& value) const {
        setOption(recipe, key, value ? QJsonValue(*value) : QJsonValue());
    }
};

} // namespace cutpoint
