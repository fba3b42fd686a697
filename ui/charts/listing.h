#pragma once

#include "ui/charts/canvas.h"

namespace cutpoint {

/// The levels of a factor are indented under its name.
bool isIndented(const std::vector<Sheet::Cell>& row);

/// A Sheet or a RowList as cells, each made only when it is asked for.
class Listing {
public:
    /// Rows of data begin with these columns; the last two only if there are scores.
    enum OwnColumn { numberColumn, scoreColumn, outcomeColumn };

    Listing() = default;
    explicit Listing(Sheet sheet) : sheet_(std::move(sheet)) {}
    Listing(RowList rows, const Threshold& threshold);
    /// Empty for a plot or a matrix.
    static std::optional<Listing> of(const Overlay& overlay, const Cursor& cursor);

    int rowCount() const;
    int columnCount() const;
    QString header(int column) const;
    Sheet::Cell cell(int row, int column) const;
    /// The same, with every digit of a number in the data.
    Sheet::Cell wholeCell(int row, int column) const;
    /// Quick. NaN for an empty cell, and for the words of a Sheet.
    double sortKey(int row, int column) const;
    bool holdsNumbers(int column) const;
    /// The first columns, which say whose row it is.
    int keyColumns() const;
    /// Those that give way where room is short, group by group.
    std::vector<std::vector<int>> dispensableColumns() const { return sheet_.dispensableColumns(); }
    bool isSearchable() const;
    /// Of a Sheet: the row is a level of the nearest row above it that is not.
    bool isLevel(int row) const { return !list_.table && isIndented(sheet_.rows[row]); }
    bool hasScores() const { return list_.scored != nullptr; }

    /// Null for a Sheet.
    const TablePtr& table() const { return list_.table; }
    Row tableRow(int row) const;
    bool asPictures() const { return list_.asPictures && list_.table->imageSize.isValid(); }
    /// Whether only the text of its cells may differ.
    bool sameShapeAs(const Listing& other) const;
    /// Quick, and false where it cannot tell. The outcomes count only `withOutcomes`.
    bool sameCellsAs(const Listing& other, bool withOutcomes) const;

    /// A row as a picture in a frame of its outcome's colour, with its score beneath.
    void paintPicture(const Canvas& canvas, int row, const QRectF& box) const;
    static QSize pictureSize(const Theme& theme);
    /// The row's number, score and outcome in one line.
    QString describeRow(int row) const;

private:
    int ownColumns() const { return list_.scored ? 3 : 1; }
    std::optional<std::size_t> scoredIndex(int row) const;
    /// In words, with its ink. Of many classes: "3", "3 → 5" for a mistake, or "3 → ?" for an undecided row.
    Sheet::Cell outcomeAt(std::size_t index) const;
    double rawScoreAt(std::size_t index) const;
    QString scoreAt(std::size_t index) const;

    Sheet sheet_;
    RowList list_;
    double cut_ = 0;
};

/// A cell's swatch or histogram, which stands at the left of its box. `em` is the size of the text.
void paintCellMarks(QPainter& painter, const Theme& theme, const Sheet::Cell& cell, const QRectF& box, double em);
double cellMarksWidth(const Sheet::Cell& cell, double em);

} // namespace cutpoint
