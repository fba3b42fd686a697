#pragma once

#include "core/figures/catalogue.h"

// The figures that explore the table against its label.

namespace cutpoint {

FigureKind associationsKind();
FigureKind distributionKind();
FigureKind ratesKind();
FigureKind characteristicsKind();
FigureKind correlationsKind();
FigureKind missingKind();

/// Each column against the label, above Table 1. Without a label, the rows and columns.
std::vector<PanelState> explorationPanels(const View& view);
/// The rows and columns themselves, their correlations and their missing cells.
std::vector<PanelState> inspectionPanels(const View& view);
/// Whether all of them explore the table or compare markers, so that the model and its threshold play no part.
bool showsNoModel(const std::vector<PanelState>& panels);

} // namespace cutpoint
