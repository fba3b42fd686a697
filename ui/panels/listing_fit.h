#pragma once

#include "ui/charts/decimal_column.h"
#include "ui/charts/listing.h"

#include <algorithm>

// How a table is set to fit its panel.

namespace cutpoint {

/// A cell's text on one line. Very long text is cut short, and whole in its tooltip.
QString oneLine(const QString& text);

struct ListingFit {
    /// What may take two lines.
    enum class Wrap { Nothing, Headings, Everything };

    int textSize = screenTheme().textSize;
    Wrap wrap = Wrap::Nothing;
    /// The columns that fill the view, rising. The others follow them, beyond its right edge.
    std::vector<int> inView;

    QFont font() const;
    QFont headingFont() const;
    QFont intervalFont() const;
    int rowHeight() const;
    int headingHeight() const;
    /// The room for text in a cell or a heading.
    QRectF padded(const QRect& rect) const;
    /// How much of a column's padding may go, if that brings the last column into view.
    int sparePadding() const { return textSize / 3; }

    /// A number's text, and the interval that stands under it if cells wrap.
    std::pair<QString, QString> linesOfNumber(const Sheet::Cell& cell) const;

    bool operator==(const ListingFit&) const = default;
};

/// Keeps as many columns in view as it can, and then takes the largest text and the least wrapping. Dispensable columns
/// give way first. Then rows get taller, then long words are cut, and last the other columns give way, from the right.
ListingFit fitListing(const Listing& listing, QSize room);

/// Words on one line or, if they are too wide and may wrap, on two. Lines that are still too wide are elided.
QString linesOfWords(const QString& words, const QFontMetricsF& metrics, double width, bool mayWrap,
                     Qt::TextElideMode elision);

/// The width that a column needs for the cells seen so far.
struct ColumnMeasure {
    bool numbers = false;
    DecimalColumn decimals;
    int width = 0;

    void add(const Listing& listing, int column, const std::vector<int>& rows, const ListingFit& fit);
    /// Words may be cut, but never numbers.
    int widthWithin(int widthForWords) const { return numbers ? width : std::min(width, widthForWords); }
};

} // namespace cutpoint
