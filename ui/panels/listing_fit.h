#pragma once

#include "ui/charts/decimal_column.h"
#include "ui/charts/listing.h"

// How a table is set to fit its panel.

namespace cutpoint {

/// A cell's text on one line. Very long text is cut short, and whole in its tooltip.
QString oneLine(const QString& text);

struct ListingFit {
    /// What may take two lines.
    enum class Wrap { Nothing, Headings, Everything };

    int textSize = screenTheme().textSize;
    Wrap wrap = Wrap::Nothing;

    QFont font() const;
    QFont headingFont() const;
    QFont intervalFont() const;
    int rowHeight() const;
    int headingHeight() const;
    /// The room for text in a cell or a heading.
    QRectF padded(const QRect& rect) const;
    /// How much of a column's padding may go, if that brings the last column into view.
    int sparePadding() const { return textSize / 2; }

    /// A number's text, and the interval that stands under it if cells wrap.
    std::pair<QString, QString> linesOfNumber(const Sheet::Cell& cell) const;

    bool operator==(const ListingFit&) const = default;
};

/// A table of more columns than this always scrolls.
constexpr int mostColumnsFitted = 16;

/// The largest text, and then the least wrapping, with which every column is in view. If there is none, the table
/// scrolls, in text that suits the room.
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
};

} // namespace cutpoint
