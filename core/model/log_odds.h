#pragma once

#include "core/base/classes.h"
#include "core/metrics/score_scale.h"

namespace cutpoint {

/// From each class's log-probability, up to a constant for each row, to scores on the log-odds scale: for class k,
/// log(p_k / (1 − p_k)). They keep the order of probabilities that round to 1.
ScoreMatrix logOddsAgainstRest(std::vector<Scores> logProbabilities);

/// Log-odds as probabilities, or the reverse, so that the scores of different families can be pooled. Scores that are
/// neither stay as they are.
ScoreMatrix rescaled(ScoreMatrix scores, ScoreScale from, ScoreScale to);

} // namespace cutpoint
