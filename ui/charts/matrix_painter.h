#pragma once

#include "ui/charts/canvas.h"
#include "ui/charts/text_block.h"

#include <array>

namespace cutpoint {

/// The confusion matrix: a row for each true class and a column for each call, negative first.
class MatrixPainter {
public:
    MatrixPainter(const Matrix& matrix, const QRectF& room, int textSize);

    /// Whether it was laid out for the same classes and room.
    bool suits(const Matrix& matrix, const QRectF& room) const;
    QRectF cell(Outcome outcome) const;
    std::optional<Outcome> cellAt(QPointF pixel) const;

    void paintHeadings(const Canvas& canvas) const;
    void paintCells(const Canvas& canvas, const Matrix& matrix) const;

private:
    QRectF room_;
    std::array<QString, 2> classes_;
    int textSize_;
    bool turned_; ///< in a narrow room, the rows' headings read upwards
    QRectF grid_;
    std::array<TextBlock, 2> columnHeadings_;
    std::array<TextBlock, 2> rowHeadings_;
    std::array<TextBlock, 4> names_;
};

} // namespace cutpoint
