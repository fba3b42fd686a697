#include "ui/charts/listing_painter.h"

#include "core/base/text.h"
#include "ui/charts/decimal_column.h"
#include "ui/charts/text_block.h"

#include <QFontMetricsF>

#include <cmath>
#include <numeric>

namespace cutpoint {
namespace {

/// Keeps a vector file small, whatever the size of the page.
constexpr int mostPrintedCells = 1500;
constexpr int mostPrintedPictures = 200;

/// The first rows and columns of a listing, as many as fit a room at one size of text.
class PrintedTable {
public:
    PrintedTable(const Listing& listing, QSizeF room, int textSize) : listing_(listing), em_(textSize) {
        const int likelyRows = std::min(listing.rowCount(), static_cast<int>(room.height() / (1.5 * em_)));
        chooseWidths(likelyRows, room.width());
        const int rows = std::min(likelyRows, mostPrintedCells / std::max(1, columnCount()));
        for (int row = -1; row < rows; ++row) {
            PrintedRow printed = layOutRow(row);
            if (row >= 0 && height_ + printed.height > room.height())
                break;
            height_ += printed.height;
            rows_.push_back(std::move(printed));
        }
    }

    int rowCount() const { return static_cast<int>(rows_.size()) - 1; }
    int columnCount() const { return static_cast<int>(widths_.size()); }
    bool isWhole() const { return rowCount() == listing_.rowCount() && columnCount() == listing_.columnCount(); }
    double height() const { return height_; }

    void paint(const Canvas& canvas, QPointF corner) const {
        const double width = std::accumulate(widths_.begin(), widths_.end(), 0.0);
        for (int row = -1; row < rowCount(); ++row) {
            const PrintedRow& printed = rows_[row + 1];
            double left = corner.x();
            for (int column = 0; column < columnCount(); left += widths_[column++])
                paintCell(canvas, row, column, {left + em_ / 2, corner.y(), widths_[column] - em_, printed.height});
            corner.ry() += printed.height;
            canvas.painter.fillRect(QRectF(corner.x(), std::round(corner.y()) - 1, width, 1),
                                    row < 0 ? canvas.theme.colour(Ink::Muted) : canvas.theme.grid());
        }
    }

private:
    struct PrintedRow {
        std::vector<TextBlock> cells;
        double height = 0;
    };

    /// Row -1 is the heading.
    Sheet::Cell cellAt(int row, int column) const {
        return row >= 0 ? listing_.cell(row, column) : Sheet::Cell{listing_.header(column)};
    }
    QFont fontAt(int row) const { return chartFont(static_cast<int>(em_), row < 0); }
    double indentOf(const Sheet::Cell& cell) const { return cellMarksWidth(cell, em_); }

    /// Each column gets the width that keeps its numbers and short words whole, then a share of what is left.
    void chooseWidths(int rows, double room) {
        std::vector<double> wishes;
        for (int column = 0; column < listing_.columnCount(); ++column) {
            double least = 0;
            double wish = 0;
            DecimalColumn& decimals = decimals_.emplace_back();
            for (int row = -1; row < rows; ++row) {
                const Sheet::Cell cell = cellAt(row, column);
                const double text =
                    cell.histogram.isEmpty() ? QFontMetricsF(fontAt(row)).horizontalAdvance(cell.text) : 0;
                wish = std::max(wish, text + indentOf(cell) + em_ + 1);
                least = std::max(least, std::min(wish, 7.5 * em_));
                if (row >= 0 && cell.number)
                    decimals.add(cell.text, QFontMetricsF(fontAt(row)));
            }
            least = std::max(least, decimals.width() + em_ + 1);
            wish = std::max(wish, least);
            if (least > room && column > 0)
                break;
            widths_.push_back(least);
            wishes.push_back(wish - least);
            room -= least;
        }
        const double wished = std::accumulate(wishes.begin(), wishes.end(), 0.0);
        for (int column = 0; column < columnCount(); ++column)
            widths_[column] += wished > std::max(room, 0.0) ? wishes[column] * room / wished
                                                            : wishes[column] + (room - wished) / columnCount();
    }

    PrintedRow layOutRow(int row) const {
        PrintedRow printed{{}, 1.65 * em_};
        for (int column = 0; column < columnCount(); ++column) {
            const Sheet::Cell cell = cellAt(row, column);
            printed.cells.emplace_back(cell.histogram.isEmpty() ? cell.text : QString(), fontAt(row),
                                       widths_[column] - em_ - indentOf(cell));
            printed.height = std::max(printed.height, printed.cells.back().height() + 0.4 * em_);
        }
        return printed;
    }

    void paintCell(const Canvas& canvas, int row, int column, const QRectF& box) const {
        const Sheet::Cell cell = cellAt(row, column);
        paintCellMarks(canvas.painter, canvas.theme, cell, box, em_);
        const double after = cell.number ? decimals_[column].spaceAfter(cell.text, QFontMetricsF(fontAt(row))) : 0;
        rows_[row + 1].cells[column].paint(canvas.painter, box.adjusted(indentOf(cell), 0, -after, 0),
                                           Qt::AlignVCenter |
                                               (listing_.holdsNumbers(column) ? Qt::AlignRight : Qt::AlignLeft),
                                           canvas.theme.colour(Ink::Text));
    }

    const Listing& listing_;
    double em_;
    std::vector<double> widths_;
    std::vector<DecimalColumn> decimals_;
    std::vector<PrintedRow> rows_;
    double height_ = 0;
};

/// Says how much of the listing is there, if not all.
void paintShare(const Canvas& canvas, const Listing& listing, int rows, int columns, const QRectF& box) {
    QStringList shares;
    if (rows < listing.rowCount())
        shares << Text::tr("The first %1 of %2 rows.").arg(formatCount(rows), formatCount(listing.rowCount()));
    if (columns < listing.columnCount())
        shares << Text::tr("The first %1 of %2 columns.").arg(formatCount(columns), formatCount(listing.columnCount()));
    TextBlock::fitted(shares.join(' '), chartFont(finePrint(canvas.theme.textSize)), box.size())
        .paint(canvas.painter, box, Qt::AlignHCenter | Qt::AlignBottom, canvas.theme.colour(Ink::Muted));
}

void paintGallery(const Canvas& canvas, const Listing& listing, const QRectF& room, double lineHeight) {
    const QSize size = Listing::pictureSize(canvas.theme);
    const int columns = std::max(1, static_cast<int>(room.width() / size.width()));
    const int rows = std::max(0, static_cast<int>((room.height() - lineHeight) / size.height()));
    const int count = std::min({listing.rowCount(), rows * columns, mostPrintedPictures});
    const QPointF corner(room.center().x() - columns * size.width() / 2.0, room.top());
    for (int index = 0; index < count; ++index) {
        const QPoint place(index % columns * size.width(), index / columns * size.height());
        listing.paintPicture(canvas, index, {corner + place, size});
    }
    paintShare(canvas, listing, count, listing.columnCount(), room.adjusted(0, room.height() - lineHeight, 0, 0));
}

} // namespace

void paintListing(const Canvas& canvas, const Listing& listing, const QRectF& room) {
    const int textSize = canvas.theme.textSize;
    const double lineHeight = 1.6 * textSize;
    if (listing.asPictures()) {
        paintGallery(canvas, listing, room, lineHeight);
        return;
    }
    for (int size = textSize; size >= std::max(smallestText + 1, 2 * textSize / 3); size = smallerText(size)) {
        canvas.job.checkpoint();
        if (const PrintedTable table(listing, room.size(), size); table.isWhole()) {
            table.paint(canvas, room.topLeft());
            return;
        }
    }
    const PrintedTable part(listing, room.size() - QSizeF(0, lineHeight), finePrint(textSize));
    part.paint(canvas, room.topLeft());
    paintShare(canvas, listing, part.rowCount(), part.columnCount(),
               {room.left(), room.top() + part.height(), room.width(), lineHeight});
}

} // namespace cutpoint
