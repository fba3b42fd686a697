#pragma once

#include "core/experiment/experiment.h"
#include "core/metrics/threshold_table.h"

namespace cutpoint {

/// The observed score that `decision.rule` picks; on a tie, the one that calls fewest rows. The rules of cost and
/// accuracy may also pick a threshold beyond every score. Empty if there is no rule or no score reaches the target.
/// One walk through the rows. The rows of `leftOut`, which must be among the table's, play no part.
std::optional<Threshold> chooseThreshold(const ThresholdTable& table, const Decision& decision,
                                         const ThresholdTable& leftOut = {});

/// The counts when each fold of a table's rows is judged at the threshold that the other folds choose, or at `usual`
/// where they reach no target.
Confusion crossValidatedCounts(const ThresholdTable& table, std::span<const ThresholdTable* const> folds,
                               const Decision& decision, const Threshold& usual);

} // namespace cutpoint
