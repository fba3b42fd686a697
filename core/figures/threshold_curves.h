#pragma once

#include "core/figures/figure.h"
#include "core/metrics/score_bins.h"

namespace cutpoint {

/// The axes, the diagonal and the threshold of a calibration plot.
Figure calibrationFrame(const ThresholdTable& scores);
/// A line through the bins, with a dot and an interval for each.
void addReliabilityCurve(Figure& figure, const QString& name, Ink ink, const std::vector<ReliabilityBin>& bins);

} // namespace cutpoint
