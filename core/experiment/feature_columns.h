#pragma once

#include "core/experiment/experiment.h"

#include <functional>

// Several feature settings name columns, and must follow a change to the table.

namespace cutpoint {

void renameColumns(FeatureSettings& features, const std::function<QString(const QString&)>& newName);

/// For a column whose type changes: drops its logarithm, reference level, unit and spline.
void forgetTreatment(FeatureSettings& features, const QString& column);

} // namespace cutpoint
