#pragma once

#include "ui/charts/canvas.h"

namespace cutpoint {

/// The confusion matrix of more than two classes: a row for each true class and a column for each call. Names and
/// numbers shrink with the cells, and give way where they would be too small to read.
class ClassMatrixPainter {
public:
    ClassMatrixPainter(const ClassMatrix& matrix, const QRectF& room, int textSize);

    QRectF cell(ClassCell cell) const;
    /// A cell, or a heading.
    std::optional<ClassCell> cellAt(QPointF pixel) const;

    void paintHeadings(const Canvas& canvas, const ClassMatrix& matrix) const;
    void paintCells(const Canvas& canvas, const ClassMatrix& matrix) const;

private:
    /// Returns whether every name is whole.
    bool layOut(const ClassMatrix& matrix, const QRectF& room, int nameSize);
    /// Above a column, unless the names are turned.
    double widthForName() const;
    /// Empty if the numbers would be too small.
    std::optional<QFont> numberFont(const ClassMatrix& matrix) const;

    int rows_;
    int columns_;
    int numberSize_; ///< unless the cells are large
    int titleSize_ = 0;
    int nameSize_ = 0;
    bool turned_ = false; ///< the columns' names read upwards
    QSizeF names_;        ///< the room for names, left of the grid and above it
    QRectF grid_;
};

} // namespace cutpoint
