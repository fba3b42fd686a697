#pragma once

#include "core/figures/catalogue.h"
#include "core/project/project.h"

// Which figures `run` draws: those that `--figure` names, or else all.

namespace cutpoint {

/// "boundary:x=age,y=bmi". A piece without "=" continues a list, as in "accuracy:metrics=precision,recall".
PanelState panelNamed(const QString& text);

/// Builds the figures that were asked for by name, and refuses any that has only a message to show.
std::vector<FigurePtr> askedFigures(const std::vector<PanelState>& panels, const View& view, const Job& job);

/// Every figure that applies, with the options that the project's panels had.
std::vector<PanelState> everyPanelOf(const Project& project, const View& view);

} // namespace cutpoint
