#include "ui/panels/listing_fit.h"

#include "core/base/index_range.h"
#include "ui/charts/text_block.h"
#include "ui/style/widgets.h"

#include <QTextBoundaryFinder>

#include <algorithm>
#include <limits>
#include <map>
#include <tuple>

namespace cutpoint {
namespace {

using Wrap = ListingFit::Wrap;

/// In heights of the text. A longer heading takes two lines, which are cut to this.
constexpr int widestHeading = 11;

/// Broken where that makes the wider line narrowest, but at a space if that fits `room`. Short words stay on one line.
QStringList brokenInTwo(const QString& words, const QFontMetricsF& metrics, double room = 0) {
    constexpr int longestUnbroken = 10;
    QStringList best{words};
    if (words.size() <= longestUnbroken)
        return best;
    double narrowest = metrics.horizontalAdvance(words);
    QTextBoundaryFinder breaks(QTextBoundaryFinder::Line, QString(words).replace('_', ' '));
    breaks.setPosition(2); // past the indent of a level
    for (qsizetype at = breaks.toNextBoundary(); at > 0 && at < words.size(); at = breaks.toNextBoundary()) {
        const bool atSpace = words[at - 1] == ' ';
        const QStringList lines{words.left(atSpace ? at - 1 : at), words.mid(at)};
        const double width =
            std::max({metrics.horizontalAdvance(lines[0]), metrics.horizontalAdvance(lines[1]), atSpace ? 0 : room});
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

class ListingFitter {
public:
    ListingFitter(const Listing& listing, QSize room)
        : listing_(listing), room_(room), rows_(indexRange<int>(std::min(listing.rowCount(), mostRowsMeasured))),
          least_(std::min(screenTheme().textSize, std::max(Theme().textSize, readableText(screenTheme().textSize)))),
          most_(std::clamp(room.height() / leastHeight, least_, screenTheme().textSize)) {}

    ListingFit ofSheet() {
        std::vector<int> columns = indexRange<int>(listing_.columnCount());
        for (const std::vector<int>& group : listing_.dispensableColumns()) {
            if (const auto fit = largestFit(columns))
                return *fit;
            for (const int column : group)
                std::erase(columns, column);
        }
        columns.resize(std::min<std::size_t>(columns.size(), std::max(2, room_.width() / least_)));
        for (;; columns.pop_back()) {
            if (const auto fit = largestFit(columns))
                return *fit;
            ListingFit tall{least_, Wrap::Everything, columns};
            if (columns.size() <= 2 || fits(tall, std::max(leastWords * least_, room_.width() / 3)))
                return tall;
        }
    }

    /// Rows of data seldom fit, so their text suits the room and their columns keep their order.
    ListingFit ofData() {
        ListingFit fit{std::clamp(room_.width() / leastWidth, least_, most_)};
        const QFontMetricsF headings(fit.headingFont());
        for (int column = 0; column < listing_.columnCount() && fits(fit); ++column) {
            if (headings.horizontalAdvance(oneLine(listing_.header(column))) > widestHeading * fit.textSize)
                fit.wrap = Wrap::Headings;
            fit.inView.push_back(column);
        }
        if (fit.inView.size() > 1 && !fits(fit))
            fit.inView.pop_back();
        return fit;
    }

private:
    /// The first rows stand for the others.
    static constexpr int mostRowsMeasured = 20;
    // These three are in heights of the text.
    static constexpr int leastHeight = 9; ///< of the headings and four rows
    static constexpr int leastWidth = 22; ///< of a name and two numbers
    static constexpr int leastWords = 8;  ///< of a name that is cut short

    bool showsEveryRow(const ListingFit& fit) const {
        const int bar = std::ssize(fit.inView) < listing_.columnCount() ? slimBarWidth : 0;
        return fit.headingHeight() + qint64{listing_.rowCount()} * fit.rowHeight() + bar <= room_.height();
    }

    /// With all of the spare padding gone.
    bool fits(const ListingFit& fit, int widthForWords = std::numeric_limits<int>::max()) {
        int free = room_.width() - (showsEveryRow(fit) ? 0 : slimBarWidth);
        for (auto column = fit.inView.begin(); column != fit.inView.end() && free >= 0; ++column) {
            ColumnMeasure& measure = measures_[{fit.textSize, fit.wrap, *column}];
            if (measure.width == 0)
                measure.add(listing_, *column, rows_, fit);
            free -= measure.widthWithin(widthForWords) - fit.sparePadding();
        }
        return free >= 0;
    }

    /// With every word whole. Cells wrap only if that pushes no row out of view.
    std::optional<ListingFit> largestFit(const std::vector<int>& columns) {
        const std::vector<int> sizes = indexRange<int>(most_ + 1);
        std::optional<ListingFit> best;
        for (const Wrap wrap : {Wrap::Nothing, Wrap::Headings, Wrap::Everything}) {
            const auto first = sizes.begin() + (best ? best->textSize + 1 : least_);
            const auto tooLarge = std::partition_point(first, sizes.end(), [&](int size) {
                const ListingFit fit{size, wrap, columns};
                return (wrap != Wrap::Everything || showsEveryRow(fit)) && fits(fit);
            });
            if (tooLarge != first)
                best = ListingFit{tooLarge[-1], wrap, columns};
        }
        return best;
    }

    const Listing& listing_;
    QSize room_;
    std::vector<int> rows_;
    int least_; ///< this and the next: sizes of text
    int most_;
    std::map<std::tuple<int, Wrap, int>, ColumnMeasure> measures_; ///< by size, wrap and column
};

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
    return ListingFit{(5 * textSize + 3) / 6}.font();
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
    if (listing.asPictures())
        return {};
    ListingFitter fitter(listing, room);
    return listing.table() ? fitter.ofData() : fitter.ofSheet();
}

QString linesOfWords(const QString& words, const QFontMetricsF& metrics, double width, bool mayWrap,
                     Qt::TextElideMode elision) {
    const QString text = oneLine(words);
    QStringList lines =
        mayWrap && metrics.horizontalAdvance(text) > width ? brokenInTwo(text, metrics, width) : QStringList{text};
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
    if (fit.wrap != Wrap::Nothing)
        widest = std::min<double>(widest, widestHeading * fit.textSize);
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
