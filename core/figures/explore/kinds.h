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

/// Those that suit this table.
std::vector<PanelState> explorationPanels(const View& view);

} // namespace cutpoint
