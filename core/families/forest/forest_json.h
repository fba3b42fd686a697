#pragma once

#include "core/families/forest/forest.h"

#include <QJsonObject>

namespace cutpoint {

QJsonObject forestToJson(const Forest& forest);
/// Throws a Damage unless every tree can be walked on a matrix of so many columns.
Forest forestFromJson(const QJsonValue& json, std::size_t columns);

} // namespace cutpoint
