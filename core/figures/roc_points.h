#pragma once

#include "core/figures/figure.h"

// The points of a ROC curve, as they are drawn and exported.

namespace cutpoint {

/// The counts must hold both classes.
QPointF rocPoint(const Confusion& counts);

/// With no rows yet. The figure must have its axes.
Sheet rocSheet(const Figure& figure, const QString& thresholdHeading);
std::vector<Sheet::Cell> rocRow(const QString& series, const Confusion& counts, const Sheet::Cell& threshold);

} // namespace cutpoint
