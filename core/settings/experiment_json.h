#pragma once

#include "core/experiment/experiment.h"

#include <QJsonObject>

namespace cutpoint {

/// Of experiments, projects and lessons. core/project/formats.h upgrades older ones.
inline constexpr int currentFormat = 2;

/// Throws an InputError for a file that a newer version wrote.
void checkFormat(const QJsonObject& json);

/// The settings that differ from their defaults. Paths become relative to `folder`, if one is given.
/// Embedded files appear as their ids.
QJsonObject toJson(const Experiment& experiment, const QString& folder = {});

/// The settings that turn `base` into `experiment` when they are read on top of it.
QJsonObject differences(const Experiment& base, const Experiment& experiment, const QString& folder = {});

/// `base` with the settings of `json`. Paths are relative to `folder`. Throws an InputError for an unknown key or
/// value.
Experiment experimentFromJson(const QJsonObject& json, const QString& folder = {}, Experiment base = {});

} // namespace cutpoint
