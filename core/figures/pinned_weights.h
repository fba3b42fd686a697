#pragma once

#include "core/figures/figure.h"

namespace cutpoint {

/// The weights of a linear model of two classes beside those of its pins: bars, or pictures where the terms are
/// pixels. Empty if no pin has weights for its terms.
std::optional<Figure> pinnedWeightsFigure(const View& view, const QString& title);

} // namespace cutpoint
