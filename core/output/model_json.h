#pragma once

#include "core/pipeline/fit.h"

#include <QJsonObject>

namespace cutpoint {

/// The parts of a fit that scoring needs.
QJsonObject fitToJson(const Fit& fit);

/// Checks the type of each value, but not that the parts agree. Throws a Damage.
Fit fitFromJson(const QJsonObject& json);

/// Names the part of a model file that is wrong.
struct Damage : std::exception {
    explicit Damage(QString part) : part(std::move(part)) {}
    QString part;
};

} // namespace cutpoint
