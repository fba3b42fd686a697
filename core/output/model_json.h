#pragma once

#include "core/model/fit.h"
#include "core/model/json.h"

namespace cutpoint {

/// The parts of a fit that scoring needs.
QJsonObject fitToJson(const Fit& fit);

/// Throws a Damage, unless the fit can be scored without reading outside any list.
Fit fitFromJson(const QJsonObject& json);

} // namespace cutpoint
