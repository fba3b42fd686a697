#include "core/base/text.h"
#include "core/experiment/keys.h"
#include "core/families/list.h"
#include "core/settings/section.h"

namespace cutpoint {
namespace {

Field kindField() {
    Field spec{.key = keys::modelKind,
               .label = Text::tr("Model"),
               .help = Text::tr("What turns a row into a score."),
               .type = Field::Type::Choice};
    for (const ModelFamily& family : families())
        spec.choices.push_back({family.id, family.label});
    spec.get = [](const Experiment& e) { return familyOf(e.recipe).id; };
    spec.set = [spec](Experiment& e, const QJsonValue& json) {
        const std::size_t index = codec::choiceIndex(spec, json);
        e.recipe.model.kind = index == 0 ? QString() : spec.choices[index].name;
    };
    spec.applies = [](const Experiment&) { return true; };
    return spec;
}

/// The value as it is kept. Throws an InputError for one of the wrong type or out of range.
QJsonValue checked(const Field& spec, const QJsonValue& json) {
    const auto as = [&](auto value) {
        codec::decode(spec, json, value);
        return codec::encode(spec, value);
    };
    switch (spec.type) {
    case Field::Type::Flag:
        return as(false);
    case Field::Type::Integer:
        return as(0);
    case Field::Type::Number:
    case Field::Type::LogNumber:
        return as(0.0);
    case Field::Type::Choice:
        return spec.choices[codec::choiceIndex(spec, json)].name;
    default:
        return as(QString());
    }
}

Field optionField(Field spec) {
    const QString key = spec.key;
    spec.get = [key](const Experiment& e) { return optionValue(e.recipe, key); };
    if (!spec.set)
        spec.set = [spec](Experiment& e, const QJsonValue& json) {
            setOption(e.recipe, spec.key, json.isNull() ? json : checked(spec, json));
        };
    spec.applies = [key](const Experiment& e) { return familyOf(e.recipe).setting(key, e.recipe) != nullptr; };
    spec.fallback = [key](const Experiment& e) {
        const Setting* setting = familyOf(e.recipe).setting(key, e.recipe);
        return setting ? setting->fallback : QJsonValue();
    };
    return spec;
}

} // namespace

void addFamilyFields(std::vector<Field>& table) {
    table.push_back(kindField());
    for (const ModelFamily& family : families()) {
        for (const Setting& setting : family.settings) {
            const auto known = std::ranges::find(table, setting.field.key, &Field::key);
            Field& spec = known == table.end() ? table.emplace_back(optionField(setting.field)) : *known;
            spec.optional = spec.optional || setting.fallback.isNull();
        }
    }
}

} // namespace cutpoint
