#pragma once

#include "core/project/project.h"

// What projects and lesson steps share: the keys "pins", "panels" and "show".

namespace cutpoint {

/// The list, object, text or flag under a key that may be left out. Throws an InputError if it has another type.
QJsonValue optionalValue(const QJsonObject& json, const QString& key, QJsonValue::Type type);

/// Throws an InputError that suggests the nearest figure.
void checkFigure(const QString& id);

/// Each pin is written as its differences from the project's experiment.
QJsonObject sceneToJson(const Project& project, const QString& folder);
/// Reads those keys that `json` has into `project`, whose experiment is already there.
void readScene(const QJsonObject& json, const QString& folder, Project& project);

/// Adds the bytes of the project's embedded files to the key "embedded_files" of a whole file, each once, under its id.
void addEmbeddedFiles(QJsonObject& json, const Project& project);
/// Removes that key. Settings can name the files by id for as long as the result is kept.
std::vector<EmbeddedFile> takeEmbeddedFiles(QJsonObject& json);

/// Throws an InputError for a key that is neither one of the three nor among `others`.
void checkSceneKeys(const QJsonObject& json, QStringList others);

} // namespace cutpoint
