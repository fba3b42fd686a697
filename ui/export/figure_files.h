#pragma once

#include "ui/charts/render.h"

// Figures as files, for the window and the command line alike. Each function throws an InputError or Cancelled.

namespace cutpoint {

/// "png", "svg" or "pdf".
QString suffixOf(FileFormat format);
FileFormat formatNamed(const QString& suffix);
std::optional<FileFormat> formatOfPath(const QString& path);

/// Every kind of figure that applies and is not slow.
std::vector<PanelState> everyPanel(const View& view);

/// Some panels of a view, and how they are to look.
struct Plate {
    View view;
    Cursor cursor;
    std::vector<PanelState> panels;
    Page page;
    bool footer = false;          ///< names the data, model, seed and threshold
    std::vector<FigurePtr> built; ///< the panels' figures, if they are at hand

    std::vector<FigurePtr> figures(const Job& job) const;
    /// The page with its footer.
    Page finishedPage() const;
};

/// All panels on one page.
void writePlate(const Plate& plate, const QString& path, FileFormat format, const Job& job);

// These write into a folder, which is made if need be, and return the paths.

/// One file for each panel that has something to show, named after its figure.
QStringList writeFigures(const Plate& plate, const QString& folder, FileFormat format, const Job& job);
/// The same, with each figure's numbers as CSV.
QStringList writeNumbers(const Plate& plate, const QString& folder, const Job& job);

enum class Motion { Training, Threshold };

/// Up to `count` numbered PNG files, from the first epoch to the last or from the lowest threshold to the highest.
QStringList writeFrames(const Plate& plate, Motion motion, int count, const QString& folder, const Job& job);

} // namespace cutpoint
