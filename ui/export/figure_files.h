#pragma once

#include "ui/charts/render.h"

// Figures as files, for the window and the command line alike. Each function throws an InputError or Cancelled.

namespace cutpoint {

/// "png", "svg" or "pdf".
QString suffixOf(FileFormat format);
FileFormat formatNamed(const QString& suffix);

/// Every kind of figure that applies and is not slow.
std::vector<PanelState> everyPanel(const View& view);

/// One file for each panel, named after its figure, in a folder that is made if need be. Returns the paths.
QStringList writeFigures(const std::vector<PanelState>& panels, const View& view, const Cursor& cursor,
                         const QString& folder, FileFormat format, const Job& job, const Page& page = {});

} // namespace cutpoint
