#pragma once

#include "core/figures/catalogue.h"

// The figures that compare diagnostic tests or markers.

namespace cutpoint {

FigureKind markerRocKind();
FigureKind markerAccuracyKind();
FigureKind markerPairsKind();
FigureKind markerCutoffsKind();

} // namespace cutpoint
