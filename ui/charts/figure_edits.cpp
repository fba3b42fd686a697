#include "ui/charts/figure_edits.h"

#include "core/figures/mouse_hint.h"

namespace cutpoint {
namespace {

bool isBand(const Layer& layer) {
    return std::holds_alternative<Area>(layer);
}

bool marksTheCursor(const Layer& layer) {
    const auto* dots = std::get_if<Dots>(&layer);
    return std::holds_alternative<Guide>(layer) || (dots && dots->name.isEmpty() && dots->points.size() == 1);
}

void retitle(Axis& axis, const QString& title) {
    if (!title.isEmpty() && axis.format != Axis::Format::Hidden)
        axis.title = title;
}

/// A button that stands for a number, as a folded branch does, is part of the picture.
void removeButtons(std::vector<Layer>& layers) {
    for (Layer& layer : layers)
        if (auto* boxes = std::get_if<Boxes>(&layer))
            std::erase_if(boxes->boxes, [](const Box& box) { return box.button && !box.number; });
}

Overlay editedOverlay(Overlay overlay, const FigureEdits& edits) {
    if (auto* layers = std::get_if<std::vector<Layer>>(&overlay.content)) {
        removeButtons(*layers);
        std::erase_if(*layers, [&](const Layer& layer) {
            return (!edits.band && isBand(layer)) || (!edits.dot && marksTheCursor(layer));
        });
    }
    overlay.caption = edits.caption ? withoutMouseHints(overlay.caption) : QString();
    if (overlay.x)
        retitle(*overlay.x, edits.xTitle);
    if (overlay.y)
        retitle(*overlay.y, edits.yTitle);
    return overlay;
}

Figure editedFigure(Figure figure, const FigureEdits& edits) {
    retitle(figure.x, edits.xTitle);
    retitle(figure.y, edits.yTitle);
    if (!edits.band)
        std::erase_if(figure.layers, isBand);
    removeButtons(figure.layers);
    figure.note = edits.note ? withoutMouseHints(figure.note) : QString();
    if (figure.overlay)
        figure.overlay = [edits, own = figure.overlay](const Cursor& at) { return editedOverlay(own(at), edits); };
    if (figure.fittedTo)
        figure.fittedTo = [edits, own = figure.fittedTo](QSizeF room) { return editedFigure(own(room), edits); };
    return figure;
}

Figure uncaptioned(Figure figure) {
    figure.note.clear();
    if (figure.overlay)
        figure.overlay = [own = figure.overlay](const Cursor& cursor) {
            Overlay overlay = own(cursor);
            overlay.caption.clear();
            return overlay;
        };
    if (figure.fittedTo)
        figure.fittedTo = [own = figure.fittedTo](QSizeF room) { return uncaptioned(own(room)); };
    return figure;
}

} // namespace

FigurePtr editedForPrint(const FigurePtr& figure, const FigureEdits& edits) {
    return std::make_shared<const Figure>(editedFigure(*figure, edits));
}

FigurePtr withoutCaptions(Figure figure) {
    return std::make_shared<const Figure>(uncaptioned(std::move(figure)));
}

} // namespace cutpoint
