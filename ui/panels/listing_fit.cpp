#include "ui/panels/listing_fit.h"

#include "core/base/index_range.h"

#include <algorithm>

namespace cutpoint {
namespace {

using Wrap = ListingFit::Wrap;

constexpr int scrollBarWidth = 11;

/// Broken at the space that makes the wider line narrowest. Short words stay on one line.
QStringList brokenInTwo(const QString& words, const QFontMetricsF& metrics) {
    constexpr int longestUnbroken = 10;
    QStringList best{words};
    double narrowest = metrics.horizontalAdvance(words);
    for (qsizetype at = words.indexOf(' ', 2); at > 0 && words.size() > longestUnbroken;
         at = words.indexOf(' ', at + 1)) {
        const QStringList lines{words.left(at), words.mid(at + 1)};
        const double width = std::max(metrics.horizontalAdvance(lines[0]), metrics.horizontalAdvance(lines[1]));
        if (width < narrowest) {
            narrowest = width;
            best = lines;
        }
    }
    return best;
}

double widthOfWords(const QString& words, const QFontMetricsF& metrics, bool mayWrap) {
    double width = 0;
    for (const QString& line : mayWrap ? brokenInTwo(words, metrics) : QStringList{words})
        width = std::max(width, metrics.horizontalAdvance(line));
    return width;
}

bool showsEveryRow(const Listing& listing, const ListingFit& fit, QSize room) {
    return fit.headingHeight() + qint64{listing.rowCount()} * fit.rowHeight() <= room.height();
}

/// With all of the spare padding gone. The first rows stand for the others.
int leastTableWidth(const Listing& listing, const ListingFit& fit, QSize room) {
    constexpr int mostRowsMeasured = 20;
    const std::vector<int> rows = indexRange<int>(std::min(listing.rowCount(), mostRowsMeasured));
    int width = showsEveryRow(listing, fit, room) ? 0 : scrollBarWidth;
    for (int column = 0; column < listing.columnCount(); ++column) {
        ColumnMeasure measure;
        measure.add(listing, column, rows, fit);
        width += measure.width - fit.sparePadding();
    }
    return width;
}

/// The same wrapping in the largest text, down to `least`, with which every column is in view. Cells wrap only if
/// that pushes no row out of view.
std::optional<ListingFit> shrunkToFit(const Listing& listing, ListingFit fit, int least, QSize room) {
    while (fit.textSize >= least) {
        if (fit.wrap == Wrap::Everything && !showsEveryRow(listing, fit, room)) {
            --fit.textSize;
            continue;
        }
        const int needed = leastTableWidth(listing, fit, room);
        if (needed <= room.width())
            return fit;
        // Hinted text is not quite in proportion to its size, so the estimate errs upwards.
        fit.textSize = std::min(fit.textSize - 1, fit.textSize * room.width() / needed + 1);
    }
    return {};
}

} // namespace

QString oneLine(const QString& text) {
    constexpr int longest = 120;
    return text.size() > longest ? text.left(longest).simplified() + u'…' : QString(text).replace('\n', ' ');
}

QFont ListingFit::font() const {
    QFont sized;
    sized.setPixelSize(textSize);
    return sized;
}

QFont ListingFit::headingFont() const {
    QFont bold = font();
    bold.setBold(true);
    return bold;
}

QFont ListingFit::intervalFont() const {
    return ListingFit{5 * textSize / 6}.font();
}

int ListingFit::rowHeight() const {
    return wrap == Wrap::Everything ? 11 * textSize / 4 : 7 * textSize / 4;
}

int ListingFit::headingHeight() const {
    return wrap == Wrap::Nothing ? 2 * textSize : 13 * textSize / 4;
}

QRectF ListingFit::padded(const QRect& rect) const {
    const double padding = textSize / 2.0;
    return QRectF(rect).adjusted(padding, 0, -padding, 0);
}

std::pair<QString, QString> ListingFit::linesOfNumber(const Sheet::Cell& cell) const {
    const QString text = oneLine(cell.text);
    const qsizetype bracket = text.indexOf(" (");
    if (wrap != Wrap::Everything || !cell.interval || bracket < 0 || !text.endsWith(')'))
        return {text, {}};
    return {text.left(bracket), text.mid(bracket + 2).chopped(1)};
}

ListingFit fitListing(const Listing& listing, QSize room) {
    // In heights of the text: the headings and four rows, and a name with two numbers.
    constexpr int leastHeight = 9;
    constexpr int leastWidth = 22;
    const int full = screenTheme().textSize;
    if (listing.asPictures())
        return {};
    const int least = std::min(full, std::clamp(2 * full / 3, Theme().textSize, 14));
    const int most = std::clamp(room.height() / leastHeight, least, full);

    std::optional<ListingFit> best;
    if (!listing.table() && listing.columnCount() <= mostColumnsFitted)
        for (const Wrap wrap : {Wrap::Nothing, Wrap::Headings, Wrap::Everything})
            if (const auto fit = shrunkToFit(listing, {most, wrap}, best ? best->textSize + 1 : least, room))
                best = fit;
    if (best)
        return *best;
    const int size = std::clamp(room.width() / leastWidth, least, most);
    for (ListingFit fit{size, Wrap::Everything}; !listing.table() && fit.textSize >= least; --fit.textSize)
        if (showsEveryRow(listing, fit, room - QSize(0, scrollBarWidth)))
            return fit;
    return {size};
}

QString linesOfWords(const QString& words, const QFontMetricsF& metrics, double width, bool mayWrap,
                     Qt::TextElideMode elision) {
    const QString text = oneLine(words);
    QStringList lines =
        mayWrap && metrics.horizontalAdvance(text) > width ? brokenInTwo(text, metrics) : QStringList{text};
    for (QString& line : lines)
        line = metrics.elidedText(line, elision, width);
    return lines.join('\n');
}

void ColumnMeasure::add(const Listing& listing, int column, const std::vector<int>& rows, const ListingFit& fit) {
    const QFontMetricsF metrics(fit.font());
    const QFontMetricsF intervalMetrics(fit.intervalFont());
    numbers = listing.holdsNumbers(column);
    double widest =
        widthOfWords(oneLine(listing.header(column)), QFontMetricsF(fit.headingFont()), fit.wrap != Wrap::Nothing);
    for (const int row : rows) {
        const Sheet::Cell cell = listing.cell(row, column);
        double text = 0;
        if (cell.histogram.isEmpty() && numbers) {
            const auto [number, interval] = fit.linesOfNumber(cell);
            decimals.add(number, metrics);
            text = std::max(decimals.width(), intervalMetrics.horizontalAdvance(interval));
        } else if (cell.histogram.isEmpty()) {
            text = widthOfWords(oneLine(cell.text), metrics, fit.wrap == Wrap::Everything);
        }
        widest = std::max(widest, cellMarksWidth(cell, fit.textSize) + text);
    }
    width = std::max(width, static_cast<int>(widest) + fit.textSize + 2);
}

} // namespace cutpoint
