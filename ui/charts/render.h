#pragma once

#include "core/base/job.h"
#include "ui/charts/figure_edits.h"
#include "ui/style/theme.h"

#include <QImage>

class QPainter;

// Figures as pictures and files, drawn by the code that draws the screen. They need a QApplication but no window.
// Any thread may call them: a worker borrows the UI thread's event loop for a few milliseconds at a time, so cancel
// its job before waiting for it there.

namespace cutpoint {

/// Logical pixels to the inch.
constexpr int logicalDpi = 96;

struct Page {
    QSizeF size{640, 440}; ///< in logical pixels
    int dpi = 192;         ///< an image has `size * dpi / logicalDpi` pixels
    Theme theme;
    QString title;            ///< above all figures
    QString footer;           ///< small, below them
    bool figureTitles = true; ///< each figure under its own title
    bool squarePlots = false; ///< the area between the axes is as high as it is wide
    FigureEdits edits;
};

enum class FileFormat { Png, Svg, Pdf, Tiff };

/// One figure fills the page, and several share it in a grid. Throws an InputError if the image would be too large.
QImage renderImage(const std::vector<FigurePtr>& figures, const Cursor& cursor, const Page& page, const Job& job = {});

QByteArray renderFile(const std::vector<FigurePtr>& figures, const Cursor& cursor, const Page& page, FileFormat format,
                      const Job& job = {});

/// Draws the page as vectors from the painter's origin, one unit to a logical pixel: for a figure within a PDF.
void renderVectors(QPainter& painter, const std::vector<FigurePtr>& figures, const Cursor& cursor, const Page& page,
                   const Job& job = {});

} // namespace cutpoint
