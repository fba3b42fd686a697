#pragma once

#include "core/data/splitter.h"
#include "core/model/family.h"

namespace cutpoint {

/// The seconds that a run will take to fit, calibrate, validate and score a model that compares rows in pairs, and to
/// meet a goal; empty for any other model. Throws an InputError, which names a model that can finish, if that is over
/// five minutes.
std::optional<double> estimateOrRefuse(const TrainingSet& set, std::size_t testRows, const Splits& folds, bool hasGoal);

/// "40 seconds", "3 minutes".
QString durationText(double seconds);

} // namespace cutpoint
