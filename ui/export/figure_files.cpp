#include "ui/export/figure_files.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/figures/catalogue.h"
#include "core/figures/parts.h"
#include "core/figures/threshold_track.h"
#include "core/output/csv.h"
#include "core/output/report_methods.h"
#include "core/pipeline/pipeline.h"

#include <QDir>

#include <cmath>

namespace cutpoint {
namespace {

QStringList formatSuffixes() {
    return {"png", "svg", "pdf"};
}

/// `write` returns the path of one file in the folder, or nothing if it had nothing to write.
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

bool listsRows(const Figure& figure, const Cursor& cursor) {
    return figure.overlay && std::holds_alternative<RowList>(figure.overlay(cursor).content);
}

void appendToTitle(Page& page, const QString& words) {
    page.title = page.title.isEmpty() ? words : page.title + " · " + words;
}

Plate trainingFrame(Plate plate, const RunPtr& whole, double share, const Job& job) {
    const std::size_t last = whole->history.size() - 1;
    const auto entry = static_cast<std::size_t>(std::lround(share * last));
    plate.view.run = rewound(whole, entry, job);
    plate.built.clear();
    appendToTitle(plate.page, stepName(*whole, whole->history[entry]->epoch));
    return plate;
}

Plate thresholdFrame(Plate plate, double share) {
    const ThresholdTrack track = thresholdTrack(plate.view.run->rows(plate.view.subset)->thresholds, 1);
    plate.cursor.threshold = std::lerp(track.min, track.max, share);
    appendToTitle(plate.page, Text::tr("Threshold %1").arg(formatFixed(plate.cursor.threshold, 3)));
    return plate;
}

} // namespace

QString suffixOf(FileFormat format) {
    return formatSuffixes().at(static_cast<int>(format));
}

FileFormat formatNamed(const QString& suffix) {
    if (const std::optional<FileFormat> format = formatOfPath('.' + suffix))
        return *format;
    throw InputError(Text::tr("Figures cannot be written as %1. Choose png, svg or pdf.").arg(quoted(suffix)));
}

std::optional<FileFormat> formatOfPath(const QString& path) {
    const qsizetype index = formatSuffixes().indexOf(QFileInfo(path).suffix().toLower());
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

Page Plate::finishedPage() const {
    Page finished = page;
    if (footer)
        finished.footer = view.run ? provenance(*view.run, cursor.threshold) : view.table->name;
    return finished;
}

void writePlate(const Plate& plate, const QString& path, FileFormat format, const Job& job) {
    writeFile(path, renderFile(plate.figures(job), plate.cursor, plate.finishedPage(), format, job));
}

QStringList writeFigures(const Plate& plate, const QString& folder, FileFormat format, const Job& job) {
    return writeEachPanel(plate, folder, suffixOf(format), job, [&](const FigurePtr& figure, const Job& step) {
        return renderFile({figure}, plate.cursor, plate.finishedPage(), format, step);
    });
}

QStringList writeNumbers(const Plate& plate, const QString& folder, const Job& job) {
    return writeEachPanel(plate, folder, "csv", job, [&](const FigurePtr& figure, const Job&) {
        // The rows themselves may be millions, and are exported as predictions.
        return listsRows(*figure, plate.cursor) ? QByteArray() : toCsv(numbersOf(*figure, plate.cursor));
    });
}

QStringList writeFrames(const Plate& plate, Motion motion, int count, const QString& folder, const Job& job) {
    const RunPtr whole = plate.view.run->whole ? plate.view.run->whole : plate.view.run;
    Plate still = plate;
    if (motion == Motion::Threshold)
        still.built = plate.figures(job);
    const std::size_t frames = motion == Motion::Training ? std::min<std::size_t>(count, whole->history.size()) : count;
    return fillFolder(folder, frames, job, [&](const QDir& place, std::size_t index, const Job& step) {
        const double share = frames > 1 ? 1.0 * index / (frames - 1) : 1;
        const QString path = place.filePath(QString("frame-%1.png").arg(index + 1, 3, 10, QChar('0')));
        writePlate(motion == Motion::Training ? trainingFrame(still, whole, share, step) : thresholdFrame(still, share),
                   path, FileFormat::Png, step);
        return path;
    });
}

} // namespace cutpoint
