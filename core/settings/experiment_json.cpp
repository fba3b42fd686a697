#include "core/settings/experiment_json.h"

#include "core/base/problem.h"
#include "core/base/text.h"
#include "core/experiment/keys.h"
#include "core/settings/fields.h"

#include <QDir>

namespace cutpoint {
namespace {

using FlatSettings = std::map<QString, QJsonValue>;

void insertNested(QJsonObject& object, const QStringList& path, const QJsonValue& value) {
    if (path.size() == 1) {
        object[path[0]] = value;
        return;
    }
    QJsonObject inner = object[path[0]].toObject();
    insertNested(inner, path.mid(1), value);
    object[path[0]] = inner;
}

void flatten(const QJsonObject& object, const QString& prefix, FlatSettings& settings) {
    for (const QString& name : object.keys()) {
        const QString key = prefix + name;
        const auto inner = std::ranges::find_if(fields(), [&](const Field& f) { return f.key.startsWith(key + '.'); });
        if (inner != fields().end() && !object[name].isObject())
            throw InputError(Text::tr("%1 must be an object in { }, with settings such as %2.").arg(key, inner->key));
        const bool known = std::ranges::count(fields(), key, &Field::key) > 0;
        if (!known && object[name].isObject() && (inner != fields().end() || !object[name].toObject().isEmpty()))
            flatten(object[name].toObject(), key + '.', settings);
        else
            settings[field(key).key] = object[name];
    }
}

/// Embedded data has no path to resolve.
bool isPathOnDisk(const Field& path, const Experiment& experiment) {
    const Recipe& recipe = experiment.recipe;
    const DataSource& source = path.key.startsWith("data.") ? recipe.data : recipe.validation.data;
    return path.type == Field::Type::Path && source.embedded.isEmpty() && !path.get(experiment).toString().isEmpty();
}

/// First applies each setting as an edit, which resets what it contradicts in `base`. Then sets them all as written,
/// so that `validate` sees any contradiction among them.
Experiment withSettings(Experiment base, const FlatSettings& settings) {
    for (const Field& each : fields())
        if (settings.contains(each.key))
            base = edited(std::move(base), each.key, settings.at(each.key));
    for (const auto& [key, value] : settings)
        field(key).set(base, value);
    return base;
}

} // namespace

void checkFormat(const QJsonObject& json) {
    const QJsonValue format = json["format"];
    if (format.isUndefined() || (format.toInt() >= 1 && format.toInt() <= currentFormat))
        return;
    if (format.toDouble() > currentFormat)
        throw InputError(Text::tr("This file has format %1, and this version of Cutpoint reads format %2. Install a "
                                  "newer Cutpoint to open it.")
                             .arg(format.toDouble())
                             .arg(currentFormat));
    throw InputError(Text::tr("The setting format must be a whole number from 1 to %1.").arg(currentFormat));
}

QJsonObject toJson(const Experiment& experiment, const QString& folder) {
    QJsonObject json = differences({}, experiment, folder);
    json["format"] = currentFormat;
    return json;
}

QJsonObject differences(const Experiment& base, const Experiment& experiment, const QString& folder) {
    // One setting can move others when it is read, so add what differs until reading gives the experiment back.
    FlatSettings settings;
    if (field(keys::thresholdTarget).applies(experiment))
        settings[keys::thresholdTarget] = experiment.decision.target;
    for (bool grew = true; grew;) {
        const Experiment reached = withSettings(base, settings);
        grew = false;
        for (const Field& each : fields())
            if (const QJsonValue wanted = each.get(experiment); wanted != each.get(reached))
                grew |= settings.emplace(each.key, wanted).second;
    }

    QJsonObject json;
    for (const auto& [key, value] : settings) {
        const bool relative = !folder.isEmpty() && isPathOnDisk(field(key), experiment);
        insertNested(json, key.split('.'), relative ? QDir(folder).relativeFilePath(value.toString()) : value);
    }
    return json;
}

Experiment experimentFromJson(const QJsonObject& json, const QString& folder, Experiment base) {
    checkFormat(json);
    QJsonObject nested = json;
    nested.remove("format");
    FlatSettings settings;
    flatten(nested, {}, settings);

    base = withSettings(std::move(base), settings);
    for (const auto& [key, value] : settings)
        if (!folder.isEmpty() && isPathOnDisk(field(key), base))
            field(key).set(base, QDir::cleanPath(QDir(folder).absoluteFilePath(field(key).get(base).toString())));
    if (settings.contains(keys::thresholdRule) && !settings.contains(keys::thresholdTarget) &&
        field(keys::thresholdTarget).applies(base))
        throw InputError(Text::tr("The goal %1 needs threshold.target, a share from 0 to 1.")
                             .arg(choiceOf(base.decision.rule).name));
    return base;
}

} // namespace cutpoint
