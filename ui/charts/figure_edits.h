#pragma once

#include "core/figures/figure.h"

namespace cutpoint {

/// What an author changes about a figure for print.
struct FigureEdits {
    QString xTitle; ///< this and the next, if any, take the place of the axis's own
    QString yTitle;
    bool band = true;    ///< shaded intervals
    bool dot = true;     ///< the dots and lines that mark the threshold
    bool caption = true; ///< the numbers at the threshold
    bool note = true;    ///< the fixed line under them
    bool operator==(const FigureEdits&) const = default;
};

/// Also leaves out what only serves the mouse: hints and buttons.
FigurePtr editedForPrint(const FigurePtr& figure, const FigureEdits& edits);

/// Without its note and caption, which are where a figure quotes its numbers.
FigurePtr withoutCaptions(Figure figure);

} // namespace cutpoint
