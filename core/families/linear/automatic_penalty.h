#pragma once

#include "core/model/family.h"

namespace cutpoint {

/// The L2 strength for a logistic regression of any number of classes, whose recipe names no penalty. It is 0 unless
/// the classes separate, or the rarest has few rows for each term and ridge predicts clearly better. `plainFit` trains
/// the family's model.
double automaticRidge(const TrainingSet& set, decltype(ModelFamily::train) plainFit, const Tuner& tuner,
                      const Job& job);

/// Whether a fit has a penalty that `automaticRidge` gave it.
bool hasAutomaticRidge(const Fit& fit);
/// Whether it has one that the user gave it.
bool hasTypedPenalty(const Fit& fit);

} // namespace cutpoint
