#pragma once

#include "ui/charts/canvas.h"
#include "ui/charts/geometry.h"

// The layers that diagrams are made of, clipped to the plot. Text is no larger than `textSize`.

namespace cutpoint {

void paintBoxes(const Canvas& canvas, const Mapping& mapping, int textSize, const Boxes& boxes);
void paintTexts(const Canvas& canvas, const Mapping& mapping, int textSize, const Texts& texts);
void paintLinks(const Canvas& canvas, const Mapping& mapping, const Links& links);

} // namespace cutpoint
