#include "ui/charts/class_matrix_painter.h"

#include "core/base/text.h"
#include "ui/charts/text_block.h"

#include <QFontMetricsF>

#include <algorithm>
#include <cmath>

namespace cutpoint {
namespace {

constexpr double nameGap = 5;
constexpr double rowNamesShare = 0.3; ///< of the width, at most

/// The word for undecided rows would crowd out a long row of short names.
QString headingOf(const ClassMatrix& matrix, int id) {
    constexpr int mostWithWord = 3;
    return id == matrix.rows() && id > mostWithWord ? "?" : printable(matrix.columnName(id));
}

double widestName(const ClassMatrix& matrix, int count, const QFont& font) {
    const QFontMetricsF metrics(font);
    double widest = 0;
    for (int id = 0; id < count; ++id)
        widest = std::max(widest, metrics.horizontalAdvance(headingOf(matrix, id)));
    return std::ceil(widest) + 1;
}

/// The shares that get the full colour. Mistakes have a scale of their own, or beside the diagonal all would look
/// alike.
struct FullShares {
    double right = 0;
    double other = 0;

    explicit FullShares(const ClassMatrix& matrix) {
        for (int truth = 0; truth < matrix.rows(); ++truth)
            for (int called = 0; called < matrix.columns(); ++called) {
                double& full = truth == called ? right : other;
                full = std::max(full, matrix.share({truth, called}).value_or(0));
            }
        // Yet a few mistakes should not look like many.
        if (!matrix.mistakesOnly)
            other = std::max(other, right / 5);
    }
};

QColor cellFill(const Theme& theme, const ClassMatrix& matrix, ClassCell cell, const FullShares& full) {
    const double share = matrix.share(cell).value_or(0);
    if (share == 0 || matrix.isBlank(cell))
        return tint(theme, theme.colour(Ink::Muted), matrix.isBlank(cell) ? 0 : 0.07);
    const bool right = cell.called == cell.truth;
    const Ink ink = theme.look == Theme::Look::Greyscale || cell.called == matrix.rows() ? Ink::Train
                    : right                                                              ? Ink::Accent
                                                                                         : Ink::FalseNegative;
    const double strength = right ? 0.16 + 0.72 * std::sqrt(share / full.right) : 0.12 + 0.68 * share / full.other;
    return tint(theme, theme.colour(ink), matrix.isDimmed(cell) ? 0.08 : strength);
}

} // namespace

ClassMatrixPainter::ClassMatrixPainter(const ClassMatrix& matrix, const QRectF& room, int textSize)
    : rows_(matrix.rows()), columns_(matrix.columns()), numberSize_(finePrint(textSize)) {
    const int usual = Theme().textSize;
    titleSize_ = std::min(numberSize_, std::max(usual, static_cast<int>(std::min(room.width(), room.height()) / 12)));
    const int most = std::clamp(static_cast<int>(0.85 * (room.height() - 1.4 * titleSize_) / (rows_ + 1)),
                                smallestText + 1, std::max(textSize, smallestText + 1));
    // Names get smaller if that keeps them whole. Otherwise they are elided.
    const int least = std::min(most, std::max(smallestText + 2, textSize / 2));
    for (int size = most; size >= least; --size)
        if (layOut(matrix, room, size))
            return;
    layOut(matrix, room, std::clamp(usual, least, most));
}

bool ClassMatrixPainter::layOut(const ClassMatrix& matrix, const QRectF& room, int nameSize) {
    nameSize_ = nameSize;
    const double title = 1.4 * titleSize_;
    const QFont font = chartFont(nameSize_, true);
    const double widestOfRows = widestName(matrix, rows_, font);
    names_.setWidth(std::min(widestOfRows, rowNamesShare * room.width()) + 2 * nameGap);
    const double width = room.width() - title - names_.width();

    const double widest = widestName(matrix, columns_, font);
    const double turnedRoom = 0.2 * room.height();
    turned_ = widest > width / columns_ && width / columns_ < 4.0 * nameSize_ && widest > 2.0 * nameSize_;
    names_.setHeight((turned_ ? std::min(widest, turnedRoom) : 1.2 * nameSize_) + nameGap);
    const double height = room.height() - title - names_.height();

    // Cells of a pleasant shape, however the room is stretched.
    grid_.setWidth(std::max(1.0, std::min(width, 2.4 * height / rows_ * columns_)));
    grid_.setHeight(std::max(1.0, std::min(height, grid_.width() / columns_ * rows_)));
    grid_.moveCenter(room.center() + QPointF(title + names_.width(), title + names_.height()) / 2);
    return widestOfRows <= rowNamesShare * room.width() && widest <= (turned_ ? turnedRoom : widthForName());
}

double ClassMatrixPainter::widthForName() const {
    return std::max(grid_.width() / columns_ - 2, 2.0 * nameSize_);
}

QRectF ClassMatrixPainter::cell(ClassCell cell) const {
    const auto across = [&](int column) { return std::round(grid_.left() + grid_.width() * column / columns_); };
    const auto down = [&](int row) { return std::round(grid_.top() + grid_.height() * row / rows_); };
    return {QPointF(cell.called < 0 ? grid_.left() - names_.width() : across(cell.called),
                    cell.truth < 0 ? grid_.top() - names_.height() : down(cell.truth)),
            QPointF(across(cell.called + 1), down(cell.truth + 1))};
}

std::optional<ClassCell> ClassMatrixPainter::cellAt(QPointF pixel) const {
    if (!grid_.adjusted(-names_.width(), -names_.height(), 0, 0).contains(pixel))
        return {};
    const auto place = [](double share, int count) {
        return std::clamp(static_cast<int>(std::floor(share * count)), -1, count - 1);
    };
    const ClassCell found{place((pixel.y() - grid_.top()) / grid_.height(), rows_),
                          place((pixel.x() - grid_.left()) / grid_.width(), columns_)};
    return found.truth < 0 && (found.called < 0 || found.called == rows_) ? std::nullopt : std::optional(found);
}

void ClassMatrixPainter::paintHeadings(const Canvas& canvas, const ClassMatrix& matrix) const {
    const Theme& theme = canvas.theme;
    const QFont titleFont = chartFont(titleSize_);
    const QRectF all = grid_.adjusted(-names_.width(), -names_.height(), 0, 0);
    TextBlock(Text::tr("Predicted"), titleFont, all.width())
        .paint(canvas.painter, {grid_.center().x(), all.top(), 0, 0}, Qt::AlignHCenter | Qt::AlignBottom,
               theme.colour(Ink::Muted));
    const TextBlock actual(Text::tr("Actual"), titleFont, all.height());
    actual.paintUpwards(canvas.painter, {all.left() - actual.height(), grid_.center().y(), actual.height(), 0},
                        theme.colour(Ink::Muted));

    // Where names would overlap, every so many are written, counted from the class in focus.
    const int focus = matrix.rule.focus;
    const auto nameOf = [&](int id, double room, double needed, double pitch) {
        const QFont font = chartFont(nameSize_, id == focus);
        const bool written = (id - focus) % static_cast<int>(std::ceil(needed / pitch)) == 0;
        const QString name = QFontMetricsF(font).elidedText(headingOf(matrix, id), Qt::ElideMiddle, room);
        return TextBlock(written ? name : QString(), font, all.width());
    };
    const QSizeF pitch(grid_.width() / columns_, grid_.height() / rows_);
    const double widest = widestName(matrix, columns_, chartFont(nameSize_));
    for (int id = 0; id < columns_; ++id) {
        const QColor colour = theme.colour(id < rows_ ? Ink::Text : Ink::Muted);
        const QRectF above = cell({-1, id}).adjusted(0, 0, 0, -nameGap / 2);
        if (turned_) {
            const TextBlock name = nameOf(id, names_.height() - nameGap, nameSize_, pitch.width());
            name.paintUpwards(canvas.painter,
                              {above.left(), above.bottom() - name.width(), above.width(), name.width()}, colour);
        } else {
            const double room = widthForName();
            nameOf(id, room, std::min(widest, room), pitch.width())
                .paint(canvas.painter, above, Qt::AlignHCenter | Qt::AlignBottom, colour);
        }
        if (id == rows_)
            continue;
        const QRectF left = cell({id, -1});
        nameOf(id, names_.width() - 2 * nameGap, 0.9 * nameSize_, pitch.height())
            .paint(canvas.painter, left.adjusted(0, 0, -1.6 * nameGap, 0), Qt::AlignRight | Qt::AlignVCenter, colour);
        canvas.painter.fillRect(
            QRectF(left.right() - nameGap, left.top(), nameGap - 2, std::max(1.0, left.height() - 1)),
            theme.colour(classInk(id, rows_)));
    }
}

std::optional<QFont> ClassMatrixPainter::numberFont(const ClassMatrix& matrix) const {
    const QSizeF size(grid_.width() / columns_, grid_.height() / rows_);
    int pixels = static_cast<int>(std::max(0.36 * size.height(), std::min<double>(numberSize_, 0.8 * size.height())));
    if (pixels < smallestText)
        return {};
    QString longest;
    for (int truth = 0; truth < rows_; ++truth)
        for (int called = 0; called < columns_; ++called)
            if (matrix.counts.count(truth, called) > 0 && !matrix.isBlank({truth, called}))
                longest = std::max(longest, matrix.text({truth, called}),
                                   [](const QString& a, const QString& b) { return a.size() < b.size(); });
    const double needed = QFontMetricsF(chartFont(pixels)).horizontalAdvance(longest);
    if (needed > size.width() - 2)
        pixels = static_cast<int>(pixels * (size.width() - 2) / needed);
    return pixels < smallestText ? std::nullopt : std::optional(chartFont(pixels));
}

void ClassMatrixPainter::paintCells(const Canvas& canvas, const ClassMatrix& matrix) const {
    constexpr int mostWithZeros = 6;
    const Theme& theme = canvas.theme;
    QPainter& painter = canvas.painter;
    const std::optional<QFont> font = numberFont(matrix);
    painter.setFont(font.value_or(QFont()));
    const QFontMetricsF metrics(painter.font());
    const double gap = grid_.height() / rows_ > 30 ? 2 : grid_.height() / rows_ > 5 ? 1 : 0;
    const FullShares full(matrix);
    const bool sparse = gap == 0; // empty cells are then one patch, which is far quicker

    if (sparse)
        painter.fillRect(grid_, tint(theme, theme.colour(Ink::Muted), 0.07));
    for (int truth = 0; truth < rows_; ++truth)
        for (int called = 0; called < columns_; ++called) {
            const bool empty = matrix.counts.count(truth, called) == 0;
            if (empty && sparse)
                continue;
            const ClassCell place{truth, called};
            const QRectF box = cell(place).adjusted(0, 0, -gap, -gap);
            const QColor fill = cellFill(theme, matrix, place, full);
            painter.fillRect(box.toRect(), fill);
            if (matrix.isLit(place) && !sparse) {
                painter.setPen(QPen(theme.colour(Ink::Text), gap * theme.scale()));
                painter.setBrush(Qt::NoBrush);
                painter.drawRect(box.adjusted(gap / 2, gap / 2, -gap / 2, -gap / 2));
            }
            if (!font || matrix.isBlank(place) || (empty && rows_ > mostWithZeros))
                continue;
            const QString text = matrix.text(place);
            painter.setPen(empty || matrix.isDimmed(place) ? theme.colour(Ink::Muted) : legibleOn(fill));
            painter.drawText(box.center() + QPointF(-metrics.horizontalAdvance(text), metrics.capHeight()) / 2, text);
        }
}

} // namespace cutpoint
