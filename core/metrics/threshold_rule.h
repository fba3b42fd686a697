#pragma once

#include "core/experiment/experiment.h"
#include "core/metrics/threshold_table.h"

namespace cutpoint {

/// The observed score, as shown, that `decision.rule` picks; on a tie, the highest. Empty if there is no rule or no
/// score reaches the target. One walk through the rows.
std::optional<double> chooseThreshold(const ThresholdTable& table, const Decision& decision);

} // namespace cutpoint
