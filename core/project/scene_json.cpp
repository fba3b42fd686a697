#include "core/project/scene_json.h"

#include "core/base/text.h"
#include "core/figures/catalogue.h"
#include "core/settings/experiment_json.h"

#include <cmath>

namespace cutpoint {
namespace {

std::optional<double> numberOfPin(const QJsonValue& pin, const QString& key) {
    if (!pin[key].isDouble() && !pin[key].isUndefined())
        throw InputError(Text::tr("The %1 of a pin must be a number.").arg(key));
    return pin[key].isDouble() ? std::optional(pin[key].toDouble()) : std::nullopt;
}

QJsonValue panelToJson(const PanelState& panel) {
    QJsonObject json{{"figure", panel.figure}};
    for (const auto& [key, value] : panel.options.asKeyValueRange())
        json[key] = value;
    return panel.options.isEmpty() ? json["figure"] : QJsonValue(json);
}

PanelState panelFromJson(const QJsonValue& json) {
    QJsonObject options = json.toObject();
    PanelState panel{json.isString() ? json.toString() : options.take("figure").toString()};
    for (const QString& key : options.keys())
        panel.options[key] = options[key].toVariant().toString();
    checkFigure(panel.figure);
    return panel;
}

} // namespace

QJsonValue optionalValue(const QJsonObject& json, const QString& key, QJsonValue::Type type) {
    const QJsonValue value = json[key];
    if (value.isUndefined() || value.type() == type)
        return value;
    throw InputError((type == QJsonValue::Array    ? Text::tr("%1 must be a list in [ ].")
                      : type == QJsonValue::Object ? Text::tr("%1 must be an object in { }.")
                      : type == QJsonValue::String ? Text::tr("%1 must be text in quotes.")
                                                   : Text::tr("%1 must be true or false."))
                         .arg(quoted(key)));
}

void checkFigure(const QString& id) {
    if (!findFigureKind(id))
        throw InputError(noSuchFigure(id));
}

QJsonObject sceneToJson(const Project& project, const QString& folder) {
    QJsonArray pins;
    for (const auto& [name, recipe, threshold, focus, confidence] : project.pins) {
        QJsonObject pin{{"name", name}, {"settings", differences({project.experiment.recipe}, {recipe}, folder)}};
        if (threshold && std::isfinite(*threshold))
            pin["threshold"] = *threshold;
        if (!focus.isEmpty())
            pin["class"] = focus;
        if (confidence)
            pin["confidence"] = *confidence;
        pins << pin;
    }
    QJsonArray panels;
    for (const PanelState& panel : project.panels)
        panels << panelToJson(panel);
    return {{"pins", pins}, {"panels", panels}, {"show", project.subset == Subset::Train ? "train" : "test"}};
}

void readScene(const QJsonObject& json, const QString& folder, Project& project) {
    if (json.contains("pins")) {
        const QJsonArray pins = optionalValue(json, "pins", QJsonValue::Array).toArray();
        if (pins.size() > qsizetype{maxPins})
            throw InputError(Text::tr("There can be at most %1 pinned runs.").arg(maxPins));
        project.pins.clear();
        for (const QJsonValue pin : pins) {
            if (!pin["name"].isString() || !pin["settings"].isObject())
                throw InputError(Text::tr("Each of the pins needs a name and settings."));
            const Experiment own = experimentFromJson(pin["settings"].toObject(), folder, {project.experiment.recipe});
            if (!pin["class"].isString() && !pin["class"].isUndefined())
                throw InputError(Text::tr("The class of a pin must be text in quotes."));
            project.pins.push_back({pin["name"].toString(), own.recipe, numberOfPin(pin, "threshold"),
                                    pin["class"].toString(), numberOfPin(pin, "confidence")});
        }
    }
    if (json.contains("panels")) {
        const QJsonArray panels = optionalValue(json, "panels", QJsonValue::Array).toArray();
        project.panels.clear();
        for (const QJsonValue panel : panels)
            project.panels.push_back(panelFromJson(panel));
    }
    const QString show = json["show"].toString("test");
    if (show != "train" && show != "test")
        throw InputError(Text::tr("“show” must be train or test, not %1.").arg(quoted(show)));
    project.subset = show == "train" ? Subset::Train : Subset::Test;
}

void addEmbeddedFiles(QJsonObject& json, const Project& project) {
    QJsonObject files = json.take("embedded_files").toObject();
    for (const EmbeddedFile& file : embeddedFilesOf(project))
        if (!files.contains(file.id()))
            files[file.id()] = QLatin1String(file.bytes().toBase64());
    if (!files.isEmpty())
        json["embedded_files"] = files;
}

std::vector<EmbeddedFile> takeEmbeddedFiles(QJsonObject& json) {
    const QJsonObject listed = json.take("embedded_files").toObject();
    std::vector<EmbeddedFile> files;
    // Damaged bytes get another id, so the setting that names them is refused.
    for (const QJsonValue base64 : listed)
        files.emplace_back(QByteArray::fromBase64(base64.toString().toLatin1()));
    return files;
}

void checkSceneKeys(const QJsonObject& json, QStringList others) {
    others << "pins" << "panels" << "show";
    for (const QString& key : json.keys())
        if (!others.contains(key))
            throw InputError(Text::tr("There is no setting %1.").arg(quoted(key)) + suggestion(key, others));
}

} // namespace cutpoint
