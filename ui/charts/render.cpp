#include "ui/charts/render.h"

#include "core/base/text.h"
#include "ui/charts/figure_painter.h"

#include <QBuffer>
#include <QFontInfo>
#include <QImageWriter>
#include <QPdfWriter>
#include <QScopeGuard>
#include <QSvgGenerator>

#include <cmath>

namespace cutpoint {
namespace {

constexpr double mostImagePixels = 1e8;
/// For all clouds of a vector page together.
constexpr std::size_t mostCloudBytes = 560000;

/// Draws text along the top or bottom of the room, and takes its height from the room.
void paintAlongEdge(const Canvas& canvas, QRect& room, const QString& words, const QFont& font, Qt::Alignment edge,
                    Ink ink) {
    if (words.isEmpty())
        return;
    const auto text = TextBlock::fitted(words, font, {1.0 * room.width(), room.height() / 5.0});
    text.paint(canvas.painter, room, edge, canvas.theme.colour(ink));
    const int taken = static_cast<int>(text.height()) + font.pixelSize() / 2;
    room.adjust(0, edge == Qt::AlignTop ? taken : 0, 0, edge == Qt::AlignTop ? 0 : -taken);
}

std::size_t cloudCount(const std::vector<FigurePtr>& figures) {
    std::size_t count = 0;
    for (const FigurePtr& figure : figures)
        count += std::ranges::count_if(figure->layers,
                                       [](const Layer& layer) { return std::holds_alternative<Cloud>(layer); });
    return count;
}

void paintPage(const Canvas& canvas, const std::vector<FigurePtr>& figures, const Cursor& cursor, const Page& page) {
    const int em = page.theme.textSize;
    QRect room({0, 0}, page.size.toSize());
    if (!page.theme.transparent)
        canvas.painter.fillRect(QRectF({0, 0}, page.size), page.theme.paper());
    room -= QMargins(em, em, em, em) * 0.8;
    paintAlongEdge(canvas, room, page.title, chartFont(4 * em / 3, true), Qt::AlignTop, Ink::Text);
    paintAlongEdge(canvas, room, page.footer, chartFont(std::max(smallestText, 5 * em / 6)), Qt::AlignBottom,
                   Ink::Muted);

    std::vector<QRect> cells = gridCells(static_cast<int>(figures.size()), room, 3 * em / 2);
    for (std::size_t index = 0; index < figures.size(); ++index) {
        canvas.job.report(1.0 * index / figures.size());
        const FigurePtr figure = editedForPrint(figures[index], page.edits);
        if (page.figureTitles)
            paintAlongEdge(canvas, cells[index], figure->title, chartFont(13 * em / 12, true), Qt::AlignTop, Ink::Text);
        FigurePainter painter;
        painter.setSquareFrame(page.squarePlots);
        painter.show(figure, overlayOf(*figure, cursor), cursor);
        painter.layOut(cells[index], page.theme);
        painter.paintStill(canvas);
        painter.paintMoving(canvas);
    }
}

void paintFile(QPaintDevice& device, const std::vector<FigurePtr>& figures, const Cursor& cursor, const Page& page,
               const Job& job) {
    QPainter painter(&device);
    renderVectors(painter, figures, cursor, page, job);
}

/// Qt writes an alias such as "Sans Serif", which a browser does not know and would show as Times.
void nameTheFont(QByteArray& svg) {
    const auto attribute = [](const QString& families) { return ("font-family=\"" + families + '"').toUtf8(); };
    const QFont font = chartFont(smallestText);
    svg.replace(attribute(font.family()), attribute('\'' + QFontInfo(font).family() + "', Arial, sans-serif"));
}

void writeImage(const QImage& image, FileFormat format, QIODevice& file) {
    QImageWriter writer(&file, format == FileFormat::Png ? "png" : "tiff");
    constexpr int lzw = 1;
    if (format == FileFormat::Tiff)
        writer.setCompression(lzw);
    if (!writer.write(image))
        throw InputError(Text::tr("The picture cannot be written as %1. %2.")
                             .arg(QString(writer.format().toUpper()), writer.errorString()));
}

} // namespace

QImage renderImage(const std::vector<FigurePtr>& figures, const Cursor& cursor, const Page& page, const Job& job) {
    const double ratio = 1.0 * page.dpi / logicalDpi;
    const QSizeF pixels = page.size * ratio;
    QImage image;
    if (pixels.width() * pixels.height() <= mostImagePixels && std::max(pixels.width(), pixels.height()) < 32000)
        image = QImage(pixels.toSize(),
                       page.theme.transparent ? QImage::Format_ARGB32_Premultiplied : QImage::Format_RGB32);
    if (image.isNull())
        throw InputError(Text::tr("An image of %1 × %2 pixels cannot be made. Choose another size or a lower "
                                  "resolution, or save it as SVG or PDF.")
                             .arg(formatFixed(pixels.width(), 0), formatFixed(pixels.height(), 0)));
    image.fill(page.theme.transparent ? Qt::transparent : page.theme.paper());
    QPainter painter(&image);
    painter.scale(ratio, ratio);
    paintPage({painter, page.theme, job, Medium::Image}, figures, cursor, page);
    painter.end();
    const auto dotsPerMetre = static_cast<int>(std::lround(page.dpi / 0.0254));
    image.setDotsPerMeterX(dotsPerMetre);
    image.setDotsPerMeterY(dotsPerMetre);
    return image;
}

void renderVectors(QPainter& painter, const std::vector<FigurePtr>& figures, const Cursor& cursor, const Page& page,
                   const Job& job) {
    const QPainter::RenderHints hints = QPainter::Antialiasing | QPainter::LosslessImageRendering;
    painter.save();
    painter.setRenderHints(hints);
    const std::size_t cloudBytes = mostCloudBytes / std::max<std::size_t>(1, cloudCount(figures));
    const auto restore = qScopeGuard([&] { painter.restore(); });
    paintPage({painter, page.theme, job, Medium::Vector, cloudBytes}, figures, cursor, page);
}

QByteArray renderFile(const std::vector<FigurePtr>& figures, const Cursor& cursor, const Page& page, FileFormat format,
                      const Job& job) {
    const QString title = page.title.isEmpty() && figures.size() == 1 ? figures.front()->title : page.title;
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    if (format == FileFormat::Png || format == FileFormat::Tiff) {
        writeImage(renderImage(figures, cursor, page, job), format, buffer);
    } else if (format == FileFormat::Svg) {
        QSvgGenerator svg;
        svg.setOutputDevice(&buffer);
        svg.setResolution(logicalDpi);
        svg.setSize(page.size.toSize());
        svg.setViewBox(QRectF({0, 0}, page.size));
        svg.setTitle(printable(title).toHtmlEscaped());
        svg.setDescription({});
        paintFile(svg, figures, cursor, page, job);
        nameTheFont(buffer.buffer());
    } else {
        QPdfWriter pdf(&buffer);
        pdf.setResolution(logicalDpi);
        pdf.setPageSize(QPageSize(page.size / logicalDpi, QPageSize::Inch, {}, QPageSize::ExactMatch));
        pdf.setPageMargins({0, 0, 0, 0});
        pdf.setTitle(title);
        pdf.setCreator("Cutpoint");
        paintFile(pdf, figures, cursor, page, job);
    }
    return buffer.data();
}

} // namespace cutpoint
