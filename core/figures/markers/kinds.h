#pragma once

#include "core/figures/catalogue.h"

// The figures that compare diagnostic tests or markers.

namespace cutpoint {

FigureKind markerRocKind();
FigureKind markerAccuracyKind();
FigureKind markerPairsKind();
FigureKind markerCutoffsKind();

/// The panels of a study. It keeps the choices of any that are `onShow`.
std::vector<PanelState> markerPanels(const std::vector<PanelState>& onShow, const Decision& decision);
bool showsMarkers(const PanelState& panel);

} // namespace cutpoint
