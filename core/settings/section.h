#pragma once

#include "core/experiment/field_codec.h"

#include <limits>

namespace cutpoint {

inline constexpr double largestSeed = std::numeric_limits<int>::max();

template <class T>
constexpr bool isOptional = false;
template <class T>
constexpr bool isOptional<std::optional<T>> = true;

/// Adds the members of one settings struct to the table.
template <class Settings>
struct FieldSection {
    std::vector<Field>& table;
    QString prefix;
    Settings& (*locate)(Experiment&);

    template <class T>
    void add(T Settings::* member, Field spec) const {
        spec.key.prepend(prefix);
        spec.optional = isOptional<T>;
        Field& added = table.emplace_back(spec);
        added.get = [spec, member, in = locate](const Experiment& e) {
            return codec::encode(spec, in(const_cast<Experiment&>(e)).*member);
        };
        added.set = [spec, member, in = locate](Experiment& e, const QJsonValue& json) {
            codec::decode(spec, json, in(e).*member);
        };
        if (!added.applies)
            added.applies = [](const Experiment&) { return true; };
    }
};

void addSourceFields(const FieldSection<DataSource>& data);
/// Adds `model.kind`, and once each the settings that families declare.
void addFamilyFields(std::vector<Field>& table);

} // namespace cutpoint
