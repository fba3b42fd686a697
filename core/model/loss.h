#pragma once

#include "core/base/classes.h"
#include "core/experiment/solver_settings.h"
#include "core/metrics/score_scale.h"

#include <QString>

namespace cutpoint {

/// The loss by which a family's training curves and sweeps are drawn.
enum class LossKind { Log, Hinge, Brier };

QString lossName(LossKind kind);

/// What a row of each class counts for.
std::vector<double> classWeights(const ClassIds& classes, ClassWeight weight);

/// The mean over rows, without any penalty. Hinge loss is of margins, and the other two of probabilities or log-odds.
double meanLoss(LossKind kind, const ScoreMatrix& raw, ScoreScale scale, const ClassIds& classes,
                ClassWeight weight = ClassWeight::None);

} // namespace cutpoint
