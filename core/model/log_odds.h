#pragma once

#include "core/base/classes.h"

namespace cutpoint {

/// From each class's log-probability, up to a constant for each row, to scores on the log-odds scale: for class k,
/// log(p_k / (1 − p_k)). They keep the order of probabilities that round to 1.
ScoreMatrix logOddsAgainstRest(std::vector<Scores> logProbabilities);

} // namespace cutpoint
