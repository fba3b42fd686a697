#include "ui/charts/diagram_painter.h"

#include "ui/charts/text_block.h"

#include <QFontMetricsF>
#include <QPainterPath>

#include <cmath>

namespace cutpoint {
namespace {

/// Text in a box gets no smaller than this; it elides instead.
constexpr int smallestBoxText = smallestText + 1;

double linePitch(int textSize) {
    return std::round(1.25 * textSize);
}

/// The visible part of a box, in pixels.
struct PlacedBox {
    const Box* box;
    QRectF rect;
    QRectF strip;
    QRectF room; ///< for the text
    QStringList lines;
    int textSize = 0; ///< the largest at which it fits
};

PlacedBox placeBox(const Box& box, const QRectF& rect, const QFont& font) {
    const double em = font.pixelSize();
    const double strip = box.shares.empty() ? 0 : std::min(0.45 * em, 0.25 * rect.height());
    PlacedBox placed{&box, rect, rect.adjusted(0, rect.height() - strip, 0, 0), rect.adjusted(2, 0, -2, -strip),
                     box.text.split('\n', Qt::SkipEmptyParts)};
    const QFontMetricsF metrics(font);
    double size = em;
    for (const QString& line : placed.lines)
        size = std::min({size, em * placed.room.width() / std::max(1.0, metrics.horizontalAdvance(line)),
                         (placed.room.height() / static_cast<double>(placed.lines.size()) - 0.5) / 1.25});
    placed.textSize = std::max(static_cast<int>(size), std::min(smallestBoxText, font.pixelSize()));
    return placed;
}

QString elidedLine(const QString& line, const QFont& font, double width) {
    // The end of a question holds its number.
    return QFontMetricsF(font).elidedText(printable(line), Qt::ElideMiddle, width + 1);
}

void paintBoxText(const Canvas& canvas, const PlacedBox& placed, int textSize) {
    const QFont font = chartFont(textSize);
    QStringList lines = placed.lines.mid(0, static_cast<qsizetype>((placed.room.height() + 2) / linePitch(textSize)));
    for (QString& line : lines) {
        const QString elided = elidedLine(line, font, placed.room.width());
        // A letter or two say nothing.
        line = elided.size() < std::min<qsizetype>(line.size(), 5) ? QString() : elided;
    }
    lines.removeAll(QString());
    TextBlock(lines.join('\n'), font, placed.rect.width() + textSize)
        .paint(canvas.painter, placed.room, Qt::AlignCenter, canvas.theme.colour(Ink::Text));
}

void paintBoxBody(const Canvas& canvas, const PlacedBox& placed) {
    const Theme& theme = canvas.theme;
    const Box& box = *placed.box;
    const double radius = box.shares.empty() ? std::min(3 * theme.scale(), placed.rect.width() / 4) : 0;
    // Even the strongest fill leaves the text readable.
    canvas.painter.setPen(Qt::NoPen);
    canvas.painter.setBrush(tint(theme, theme.colour(box.ink), 0.5 * std::clamp(box.strength, 0.0, 1.0)));
    canvas.painter.drawRoundedRect(placed.rect, radius, radius);
    QRectF part = placed.strip;
    for (const auto& [ink, share] : box.shares) {
        part.setWidth(share * placed.strip.width());
        canvas.painter.fillRect(part, theme.colour(ink));
        part.moveLeft(part.right());
    }
    canvas.painter.setPen(QPen(theme.colour(box.lit ? Ink::Accent : box.ink), (box.lit ? 2.5 : 1) * theme.scale()));
    canvas.painter.setBrush(Qt::NoBrush);
    canvas.painter.drawRoundedRect(placed.rect, radius, radius);
}

/// Points along a curve that leaves and arrives level.
QList<QPointF> levelCurve(const QLineF& line) {
    constexpr int pieces = 16;
    QList<QPointF> points;
    for (int piece = 0; piece <= pieces; ++piece) {
        const double t = 1.0 * piece / pieces;
        points.append(line.p1() + QPointF(t * line.dx(), t * t * (3 - 2 * t) * line.dy()));
    }
    return points;
}

} // namespace

void paintBoxes(const Canvas& canvas, const Mapping& mapping, int textSize, const Boxes& boxes) {
    const QFont font = chartFont(textSize);
    std::vector<PlacedBox> placed;
    std::vector<int> sizes;
    for (const Box& box : boxes.boxes)
        if (const QRectF rect = mapping.toPixels(box.rect) & mapping.area; rect.isValid())
            sizes.push_back(placed.emplace_back(placeBox(box, rect, font)).textSize);
    // Boxes look best with text of one size, so none is much larger than most.
    std::ranges::sort(sizes);
    for (const PlacedBox& each : placed) {
        paintBoxBody(canvas, each);
        paintBoxText(canvas, each, std::min(each.textSize, sizes[sizes.size() / 2] + 2));
    }
}

void paintTexts(const Canvas& canvas, const Mapping& mapping, int textSize, const Texts& texts) {
    const QFont font = chartFont(textSize);
    const QRectF& area = mapping.area;
    for (const auto& [at, words, alignment, width] : texts.items) {
        const QPointF pixel = mapping.toPixel(at);
        if (!mapping.shows(pixel))
            continue;
        const double room =
            width > 0 ? std::abs(mapping.toPixel(at + QPointF(width, 0)).x() - pixel.x()) : area.width();
        QStringList lines = words.split('\n');
        for (QString& line : lines)
            line = elidedLine(line, font, std::min(room, area.width()));
        const TextBlock text(lines.join('\n'), font, area.width() + textSize);
        const double across = alignment.testFlag(Qt::AlignLeft) ? 0 : alignment.testFlag(Qt::AlignRight) ? 1 : 0.5;
        const double down = alignment.testFlag(Qt::AlignTop) ? 0 : alignment.testFlag(Qt::AlignBottom) ? 1 : 0.5;
        const QPointF corner(
            std::max(area.left(), std::min(pixel.x() - across * text.width(), area.right() - text.width())),
            std::max(area.top(), std::min(pixel.y() - down * text.height(), area.bottom() - text.height())));
        const Qt::Alignment side = across == 0.5 ? Qt::AlignHCenter : alignment & Qt::AlignHorizontal_Mask;
        text.paint(canvas.painter, {corner, QSizeF(text.width(), text.height())}, side, canvas.theme.colour(texts.ink));
    }
}

void paintLinks(const Canvas& canvas, const Mapping& mapping, const Links& links) {
    for (const Link& link : links.links) {
        QColor colour = canvas.theme.colour(link.ink);
        colour.setAlphaF(static_cast<float>(std::clamp(link.opacity, 0.0, 1.0)));
        QPainterPath path;
        for (const QPolygonF& run :
             visibleRuns(links.curved ? levelCurve(link.line) : QList{link.line.p1(), link.line.p2()}, mapping))
            path.addPolygon(run);
        if (link.width > 0)
            canvas.painter.strokePath(path,
                                      QPen(colour, link.width * canvas.theme.scale(), Qt::SolidLine, Qt::FlatCap));
    }
}

} // namespace cutpoint
