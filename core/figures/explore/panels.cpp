#include "core/figures/explore/exploration.h"
#include "core/figures/explore/kinds.h"
#include "core/figures/markers/kinds.h"

#include <algorithm>

namespace cutpoint {

std::vector<PanelState> explorationPanels(const View& view) {
    if (!canExplore(view))
        return inspectionPanels(view);
    return {{"associations"}, {"distribution"}, {"rates"}, {"characteristics"}};
}

std::vector<PanelState> inspectionPanels(const View& view) {
    std::vector<PanelState> panels{{findFigureKind("gallery")->applies(view) ? "gallery" : "data", {{"rows", "all"}}},
                                   {"columns"}};
    for (const FigureKind& kind : {correlationsKind(), missingKind()})
        if (kind.applies(view))
            panels.push_back({kind.id});
    return panels;
}

bool showsNoModel(const std::vector<PanelState>& panels) {
    const QStringList exploring{"associations", "distribution", "rates", "characteristics", "correlations", "missing"};
    return !panels.empty() && std::ranges::all_of(panels, [&](const PanelState& panel) {
        return showsMarkers(panel) || exploring.contains(panel.figure);
    });
}

} // namespace cutpoint
