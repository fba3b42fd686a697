#include "ui/charts/matrix_painter.h"

#include "core/base/text.h"

#include <QFontMetricsF>

#include <cmath>

namespace cutpoint {
namespace {

constexpr std::array matrixOutcomes{Outcome::TruePositive, Outcome::FalsePositive, Outcome::FalseNegative,
                                    Outcome::TrueNegative};

} // namespace

MatrixPainter::MatrixPainter(const Matrix& matrix, const QRectF& room, int textSize)
    : room_(room), classes_{matrix.negativeName, matrix.positiveName}, textSize_(textSize),
      turned_(room.width() < 17 * textSize && room.height() > room.width()) {
    const QFont font = chartFont(textSize);
    const double gap = std::round(textSize / 2.0);
    QSizeF margin(0, 0);
    for (std::size_t side = 0; side < 2; ++side) {
        const QSizeF box = turned_ ? QSizeF(0.36 * room.height(), 0.22 * room.width())
                                   : QSizeF(0.27 * room.width(), 0.35 * room.height());
        const QString heading = turned_ ? Text::tr("Actually %1") : Text::tr("Actually\n%1");
        const TextBlock& text = rowHeadings_[side] =
            TextBlock::fitted(heading.arg(isolated(classes_[side])), font, box);
        margin.rwidth() = std::max(margin.width(), (turned_ ? text.height() : text.width()) + gap);
    }
    // Cells of a pleasant shape, however the room is stretched.
    const double width = std::min(room.width() - margin.width(), 2.4 * room.height());
    const bool oneLine = std::ranges::all_of(classes_, [&](const QString& name) {
        return QFontMetricsF(font).horizontalAdvance(Text::tr("Predicted %1").arg(name)) < width / 2 - gap;
    });
    const QString predicted = oneLine ? Text::tr("Predicted %1") : Text::tr("Predicted\n%1");
    for (std::size_t side = 0; side < 2; ++side) {
        columnHeadings_[side] =
            TextBlock::fitted(predicted.arg(isolated(classes_[side])), font, {width / 2 - gap, 0.3 * room.height()});
        margin.rheight() = std::max(margin.height(), columnHeadings_[side].height() + gap / 2);
    }
    grid_.setSize(
        {width, std::min(room.height() - margin.height(), turned_ ? std::max(width, 0.75 * room.height()) : width)});
    grid_.moveCenter(room.center() + QPointF(margin.width(), margin.height()) / 2);
    for (std::size_t index = 0; index < 4; ++index)
        names_[index] = TextBlock::fitted(matrix.cells[index].name, chartFont(finePrint(textSize)),
                                          {width / 2 - gap, 0.23 * grid_.height()});
}

bool MatrixPainter::suits(const Matrix& matrix, const QRectF& room) const {
    return room == room_ && classes_ == std::array{matrix.negativeName, matrix.positiveName};
}

QRectF MatrixPainter::cell(Outcome outcome) const {
    const bool positive = outcome == Outcome::TruePositive || outcome == Outcome::FalseNegative;
    const bool called = outcome == Outcome::TruePositive || outcome == Outcome::FalsePositive;
    const QSizeF size = grid_.size() / 2;
    const QRectF quarter(grid_.topLeft() + QPointF(called * size.width(), positive * size.height()), size);
    return quarter.toRect().adjusted(2, 2, -2, -2);
}

std::optional<Outcome> MatrixPainter::cellAt(QPointF pixel) const {
    for (const Outcome outcome : matrixOutcomes)
        if (cell(outcome).contains(pixel))
            return outcome;
    return {};
}

void MatrixPainter::paintHeadings(const Canvas& canvas) const {
    const QColor colour = canvas.theme.colour(Ink::Text);
    for (std::size_t side = 0; side < 2; ++side) {
        const QPointF centre = cell(side == 0 ? Outcome::TrueNegative : Outcome::TruePositive).center();
        columnHeadings_[side].paint(canvas.painter, {centre.x(), grid_.top() - textSize_ / 4.0, 0, 0},
                                    Qt::AlignHCenter | Qt::AlignBottom, colour);
        const TextBlock& heading = rowHeadings_[side];
        const double right = grid_.left() - textSize_ / 2.0;
        if (turned_)
            heading.paintUpwards(canvas.painter, {right - heading.height(), centre.y(), heading.height(), 0}, colour);
        else
            heading.paint(canvas.painter, {right, centre.y(), 0, 0}, Qt::AlignRight | Qt::AlignVCenter, colour);
    }
}

void MatrixPainter::paintCells(const Canvas& canvas, const Matrix& matrix) const {
    const Theme& theme = canvas.theme;
    const QSizeF size = cell(Outcome::TruePositive).size();
    // One size for all four numbers, at which the longest stays on its line.
    QFont font =
        chartFont(std::max(smallestText, static_cast<int>(std::max(0.3 * std::min(size.width(), size.height()),
                                                                   std::min<double>(textSize_, 0.42 * size.height())))),
                  true);
    for (const Matrix::Cell& content : matrix.cells)
        while (font.pixelSize() > smallestText &&
               QFontMetricsF(font).horizontalAdvance(content.value) > 0.9 * size.width())
            font.setPixelSize(smallerText(font.pixelSize()));

    for (const Outcome outcome : matrixOutcomes) {
        const Matrix::Cell& content = matrix.cells[static_cast<std::size_t>(outcome)];
        const QRectF box = cell(outcome);
        const double strength = std::isnan(content.strength) ? 0 : std::clamp(content.strength, 0.0, 1.0);
        // Greys of their own would be mistaken for strengths.
        const Ink ink = theme.look == Theme::Look::Greyscale ? Ink::Train : inkOf(outcome);
        const QColor fill = tint(theme, theme.colour(ink), content.dimmed ? 0.08 : 0.24 + 0.42 * std::sqrt(strength));
        const double inset = content.lit ? theme.scale() : 0;
        canvas.painter.setPen(content.lit ? QPen(theme.colour(Ink::Text), 2 * inset) : QPen(Qt::NoPen));
        canvas.painter.setBrush(fill);
        canvas.painter.drawRoundedRect(box.adjusted(inset, inset, -inset, -inset), 4 * theme.scale(),
                                       4 * theme.scale());

        const QColor colour = content.dimmed ? theme.colour(Ink::Muted) : legibleOn(fill);
        const TextBlock value(content.value, font, box.width());
        const TextBlock& name = names_[static_cast<std::size_t>(outcome)];
        const double spare = (box.height() - value.height() - name.height()) / 2;
        const QRectF text = box.adjusted(0, spare, 0, -spare);
        value.paint(canvas.painter, text, Qt::AlignHCenter, colour);
        name.paint(canvas.painter, text, Qt::AlignHCenter | Qt::AlignBottom, colour);
    }
}

} // namespace cutpoint
