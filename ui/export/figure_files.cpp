#include "ui/export/figure_files.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/figures/catalogue.h"
#include "core/figures/explore/kinds.h"
#include "core/output/report_methods.h"
#include "ui/charts/forest_plot_painter.h"
#include "ui/charts/text_block.h"

#include <QDir>

#include <cmath>

namespace cutpoint {
namespace {

QStringList formatSuffixes() {
    return {"png", "svg", "pdf", "tiff"};
}

} // namespace

QString suffixOf(FileFormat format) {
    return formatSuffixes().at(static_cast<int>(format));
}

std::optional<FileFormat> formatOfPath(const QString& path) {
    const QString suffix = QFileInfo(path).suffix().toLower();
    const qsizetype index = formatSuffixes().indexOf(suffix == "tif" ? "tiff" : suffix);
    return index < 0 ? std::nullopt : std::optional(static_cast<FileFormat>(index));
}

std::vector<PanelState> everyPanel(const View& view) {
    std::vector<PanelState> panels;
    for (const FigureKind& kind : figureKinds())
        if (!kind.slow && !kind.startsEmpty && kind.applies(view))
            panels.push_back({kind.id});
    return panels;
}

std::vector<FigurePtr> Plate::figures(const Job& job) const {
    std::vector<FigurePtr> all = built;
    while (all.size() < panels.size())
        all.push_back(buildFigure(panels[all.size()], view, job));
    return all;
}

double heightForRows(const Figure& forestPlot, const Page& page) {
    const int em = page.theme.textSize;
    const double words = TextBlock(forestPlot.note, chartFont(finePrint(em)), page.size.width() - 2 * em).height();
    const int lines = page.figureTitles + !page.title.isEmpty() + !page.footer.isEmpty();
    return std::ceil(naturalHeight(*forestPlot.forestPlot, em) + (page.edits.note ? words : 0) + 2 * em * (1 + lines));
}

Page Plate::pageFor(const std::vector<FigurePtr>& shown) const {
    Page finished = page;
    if (footer)
        finished.footer =
            view.run && !showsNoModel(panels) ? provenance(*view.run, cursor.threshold) : view.table->name;
    if (fitsRows && shown.size() == 1 && shown.front()->forestPlot)
        finished.size.setHeight(heightForRows(*shown.front(), finished));
    return finished;
}

QImage Plate::image(const Job& job) const {
    const std::vector<FigurePtr> shown = figures(job);
    return renderImage(shown, cursor, pageFor(shown), job);
}

void writePlate(const Plate& plate, const QString& path, FileFormat format, const Job& job) {
    const std::vector<FigurePtr> figures = plate.figures(job);
    writeFile(path, renderFile(figures, plate.cursor, plate.pageFor(figures), format, job));
}

QStringList writeFigures(const Plate& plate, const QString& folder, FileFormat format, const Job& job) {
    return writeEachPanel(plate, folder, suffixOf(format), job, [&](const FigurePtr& figure, const Job& step) {
        return renderFile({figure}, plate.cursor, plate.pageFor({figure}), format, step);
    });
}

QStringList fillFolder(const QString& folder, std::size_t count, const Job& job,
                       const std::function<QString(const QDir&, std::size_t, const Job&)>& write) {
    if (!QDir().mkpath(folder))
        throw InputError(Text::tr("Cannot make the folder %1. Choose a place that you may write to.").arg(folder));
    QStringList paths;
    for (std::size_t index = 0; index < count; ++index) {
        job.report(1.0 * index / count);
        if (const QString path = write(QDir(folder), index, Job(&job)); !path.isEmpty())
            paths << path;
    }
    return paths;
}

QStringList writeEachPanel(const Plate& plate, const QString& folder, const QString& suffix, const Job& job,
                           const std::function<QByteArray(const FigurePtr&, const Job&)>& bytesOf) {
    QHash<QString, int> uses;
    return fillFolder(folder, plate.panels.size(), job, [&](const QDir& place, std::size_t index, const Job& step) {
        const PanelState& panel = plate.panels[index];
        const FigurePtr figure = plate.built.empty() ? buildFigure(panel, plate.view, step) : plate.built[index];
        const QByteArray bytes = figure->message.isEmpty() ? bytesOf(figure, step) : QByteArray();
        if (bytes.isEmpty())
            return QString();
        const int use = ++uses[panel.figure];
        const QString path =
            place.filePath(panel.figure + (use > 1 ? '-' + QString::number(use) : QString()) + '.' + suffix);
        writeFile(path, bytes);
        return path;
    });
}

} // namespace cutpoint
