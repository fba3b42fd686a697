#include "core/figures/linked_panels.h"

#include "core/figures/catalogue.h"

namespace cutpoint {

std::vector<PanelState> withLinkedOptions(std::vector<PanelState> panels, std::size_t changed) {
    const auto linkOf = [](const PanelState& panel) {
        const FigureKind* kind = findFigureKind(panel.figure);
        return kind ? kind->linked : QString();
    };
    const QString link = linkOf(panels.at(changed));
    if (link.isEmpty())
        return panels;
    Options shared = panels[changed].options;
    for (const PanelState& panel : panels)
        if (shared.isEmpty() && linkOf(panel) == link)
            shared = panel.options;
    for (PanelState& panel : panels)
        if (linkOf(panel) == link)
            panel.options = shared;
    return panels;
}

} // namespace cutpoint
