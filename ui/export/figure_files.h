#pragma once

#include "ui/charts/render.h"

class QDir;

// Figures as files, for the window and the command line alike. Each function throws an InputError or Cancelled.

namespace cutpoint {

/// "png", "svg", "pdf" or "tiff".
QString suffixOf(FileFormat format);
std::optional<FileFormat> formatOfPath(const QString& path);

/// Every kind of figure that applies and is not slow.
std::vector<PanelState> everyPanel(const View& view);

/// The height of a page on which a forest plot's rows are well spaced.
double heightForRows(const Figure& forestPlot, const Page& page);

/// Some panels of a view, and how they are to look.
struct Plate {
    View view;
    Cursor cursor;
    std::vector<PanelState> panels;
    Page page;
    bool footer = false;          ///< names the data, model, seed and threshold
    std::vector<FigurePtr> built; ///< the panels' figures, if they are at hand
    bool fitsRows = false;        ///< a forest plot by itself gets the height that its rows need
    bool byName = false;          ///< each panel was asked for, so the numbers of a list of rows are wanted too

    std::vector<FigurePtr> figures(const Job& job) const;
    /// The page for these figures, with its footer.
    Page pageFor(const std::vector<FigurePtr>& shown) const;
    QImage image(const Job& job) const;
};

/// All panels on one page.
void writePlate(const Plate& plate, const QString& path, FileFormat format, const Job& job);

// These write into a folder, which is made if need be, and return the paths.

/// One file for each panel that has something to show, named after its figure.
QStringList writeFigures(const Plate& plate, const QString& folder, FileFormat format, const Job& job);
/// The same with any bytes. A panel for which there are none gets no file.
QStringList writeEachPanel(const Plate& plate, const QString& folder, const QString& suffix, const Job& job,
                           const std::function<QByteArray(const FigurePtr&, const Job&)>& bytesOf);
/// `write` returns the path of one file in the folder, or nothing if it had nothing to write.
QStringList fillFolder(const QString& folder, std::size_t count, const Job& job,
                       const std::function<QString(const QDir&, std::size_t, const Job&)>& write);

} // namespace cutpoint
