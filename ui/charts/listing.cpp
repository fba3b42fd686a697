#include "ui/charts/listing.h"

#include "core/base/text.h"
#include "core/figures/column_row.h"
#include "core/figures/parts.h"
#include "core/output/table_text.h"
#include "ui/charts/text_block.h"

#include <cmath>

namespace cutpoint {
namespace {

QImage pictureOf(const Table& table, Row row, const Theme& theme) {
    const QSize size = table.imageSize;
    QImage image(size, QImage::Format_ARGB32);
    const QRgb ink = theme.colour(Ink::Text).rgb() & RGB_MASK;
    auto* const pixels = reinterpret_cast<QRgb*>(image.bits());
    for (int index = 0; index < size.width() * size.height(); ++index) {
        const double value = table.columns()[index].value(row);
        pixels[index] = ink | static_cast<QRgb>(value > 0 ? std::min(value, 255.0) : 0) << 24;
    }
    return image;
}

} // namespace

bool isIndented(const std::vector<Sheet::Cell>& row) {
    return cellOf(row, 0).text.startsWith("  ");
}

Listing::Listing(RowList rows, const Threshold& threshold)
    : list_(std::move(rows)), cut_(list_.scored ? rawCut(list_.scored->thresholds.scale(), threshold) : 0) {}

std::optional<Listing> Listing::of(const Overlay& overlay, const Cursor& cursor) {
    if (const auto* sheet = std::get_if<Sheet>(&overlay.content))
        return Listing(*sheet);
    if (const auto* rows = std::get_if<RowList>(&overlay.content))
        return Listing(*rows, cursor.threshold);
    return {};
}

int Listing::rowCount() const {
    if (!list_.table)
        return static_cast<int>(sheet_.rows.size());
    if (list_.selection)
        return static_cast<int>(list_.selection->rows.size());
    return static_cast<int>(list_.scored ? list_.scored->rows.size() : list_.table->rowCount());
}

int Listing::columnCount() const {
    return static_cast<int>(list_.table ? ownColumns() + list_.table->columns().size() : sheet_.headers.size());
}

QString Listing::header(int column) const {
    if (!list_.table)
        return sheet_.headers[column];
    if (column >= ownColumns())
        return list_.table->columns()[column - ownColumns()].name;
    return column == numberColumn ? Text::tr("Row") : column == scoreColumn ? Text::tr("Score") : Text::tr("Outcome");
}

Sheet::Cell Listing::cell(int row, int column) const {
    Sheet::Cell cell = wholeCell(row, column);
    if (list_.table && column >= ownColumns() && cell.number)
        cell.text = QString::number(*cell.number, 'g', 9);
    return cell;
}

Sheet::Cell Listing::wholeCell(int row, int column) const {
    if (!list_.table)
        return cellOf(sheet_.rows[row], column);
    const Row source = tableRow(row);
    if (column == numberColumn)
        return {formatCount(source + 1), source + 1};
    if (column >= ownColumns())
        return dataCell(list_.table->columns()[column - ownColumns()], source);
    const auto index = scoredIndex(row);
    if (!index)
        return {};
    if (column == scoreColumn)
        return {scoreAt(*index), sortKey(row, column)};
    return outcomeAt(*index);
}

double Listing::sortKey(int row, int column) const {
    if (!list_.table)
        return cellOf(sheet_.rows[row], column).number.value_or(NAN);
    if (column == numberColumn)
        return tableRow(row) + 1;
    if (column >= ownColumns())
        return list_.table->columns()[column - ownColumns()].value(tableRow(row));
    const auto index = scoredIndex(row);
    if (!index)
        return NAN;
    const ScoredRows& rows = *list_.scored;
    if (column == scoreColumn)
        return shownScore(rows.thresholds.scale(), rawScoreAt(*index));
    if (list_.classNames.isEmpty())
        return static_cast<int>(outcomeOf(rows.labels[*index] != 0, rows.scores[*index] >= cut_));
    const auto calls = static_cast<int>(list_.classNames.size()) + 1;
    return rows.classAt(*index) * calls + rows.calls->calls()[*index].at(cut_);
}

bool Listing::holdsNumbers(int column) const {
    if (list_.table)
        return column < ownColumns() ? column != outcomeColumn
                                     : list_.table->columns()[column - ownColumns()].isNumeric();
    // The first rows may be headings.
    constexpr qsizetype rowsSeen = 50;
    return std::any_of(sheet_.rows.begin(), sheet_.rows.begin() + std::min(rowsSeen, sheet_.rows.size()),
                       [column](const auto& row) { return cellOf(row, column).number.has_value(); });
}

int Listing::keyColumns() const {
    if (!list_.table)
        return std::min(1, columnCount());
    const bool named = !list_.table->columns().empty() && list_.table->columns().front().identifier;
    return asPictures() ? 0 : ownColumns() + named;
}

bool Listing::isSearchable() const {
    constexpr int fewRows = 40;
    return list_.table ? !asPictures() : rowCount() > fewRows;
}

Row Listing::tableRow(int row) const {
    if (list_.selection)
        return list_.selection->rows[row];
    return list_.scored ? list_.scored->rows[row] : row;
}

bool Listing::sameShapeAs(const Listing& other) const {
    return rowCount() == other.rowCount() && list_.table == other.list_.table &&
           sheet_.headers == other.sheet_.headers && list_.selection == other.list_.selection &&
           ownColumns() == other.ownColumns() && asPictures() == other.asPictures();
}

bool Listing::sameCellsAs(const Listing& other, bool withOutcomes) const {
    return sameShapeAs(other) && sheet_.rows.constData() == other.sheet_.rows.constData() &&
           list_.scored == other.list_.scored && (!withOutcomes || cut_ == other.cut_);
}

std::optional<std::size_t> Listing::scoredIndex(int row) const {
    if (!list_.scored)
        return {};
    if (!list_.selection)
        return row;
    const Rows& rows = list_.scored->rows;
    const auto found = std::ranges::lower_bound(rows, tableRow(row));
    if (found == rows.end() || *found != tableRow(row))
        return {};
    return found - rows.begin();
}

Sheet::Cell Listing::outcomeAt(std::size_t index) const {
    const ScoredRows& rows = *list_.scored;
    const QStringList& names = list_.classNames;
    if (names.isEmpty()) {
        const Outcome outcome = outcomeOf(rows.labels[index] != 0, rows.scores[index] >= cut_);
        return {.text = outcomeName(outcome), .ink = inkOf(outcome)};
    }
    const int truth = rows.classAt(index);
    const int called = rows.calls->calls()[index].at(cut_);
    if (called == truth)
        return {.text = names[truth], .ink = Ink::Accent};
    return {.text = isolated(names[truth]) + " → " + isolated(names.value(called, "?")),
            .ink = called < names.size() ? Ink::FalseNegative : Ink::Muted};
}

double Listing::rawScoreAt(std::size_t index) const {
    return list_.classNames.isEmpty() ? list_.scored->scores[index] : list_.scored->calls->calls()[index].score;
}

QString Listing::scoreAt(std::size_t index) const {
    return formatFixed(shownScore(list_.scored->thresholds.scale(), rawScoreAt(index)), 3);
}

QString Listing::describeRow(int row) const {
    const QString number = formatCount(tableRow(row) + 1);
    if (const auto index = scoredIndex(row))
        return Text::tr("Row %1: score %2, %3")
            .arg(number, scoreAt(*index),
                 list_.classNames.isEmpty() ? outcomeAt(*index).text.toLower() : outcomeAt(*index).text);
    return Text::tr("Row %1").arg(number);
}

QSize Listing::pictureSize(const Theme& theme) {
    return QSize(50, 64) * theme.scale();
}

void Listing::paintPicture(const Canvas& canvas, int row, const QRectF& box) const {
    const Theme& theme = canvas.theme;
    const double gap = std::round(3 * theme.scale());
    const double side = pictureSize(theme).width() - 2 * gap;
    const QRectF frame(std::round(box.center().x() - side / 2), box.top() + gap, side, side);
    const auto index = scoredIndex(row);
    const Mark mark = Mark::of(index ? *outcomeAt(*index).ink : Ink::Muted);
    canvas.painter.setPen(
        QPen(tint(theme, theme.colour(mark.ink), mark.ringed ? 1 : 0.6), (mark.ringed ? 2 : 1) * theme.scale()));
    canvas.painter.setBrush(Qt::NoBrush);
    canvas.painter.drawRoundedRect(frame.adjusted(0.5, 0.5, -0.5, -0.5), gap, gap);

    QRectF picture({}, QSizeF(list_.table->imageSize).scaled(side - gap, side - gap, Qt::KeepAspectRatio));
    picture.moveCenter(frame.center());
    canvas.painter.setRenderHint(QPainter::SmoothPixmapTransform);
    canvas.painter.drawImage(picture, pictureOf(*list_.table, tableRow(row), theme));

    const QRectF under(QPointF(box.left(), frame.bottom() + 1), box.bottomRight());
    TextBlock::fitted(!index                       ? Text::tr("row %1").arg(tableRow(row) + 1)
                      : list_.classNames.isEmpty() ? scoreAt(*index)
                                                   : outcomeAt(*index).text,
                      chartFont(finePrint(theme.textSize)), under.size())
        .paint(canvas.painter, under, Qt::AlignHCenter, theme.colour(Ink::Muted));
}

void paintCellMarks(QPainter& painter, const Theme& theme, const Sheet::Cell& cell, const QRectF& box, double em) {
    const double middle = box.center().y();
    if (cell.histogram.isEmpty()) {
        if (cell.ink)
            painter.fillRect(QRectF(box.left(), middle - 0.35 * em, 0.7 * em, 0.7 * em), theme.colour(*cell.ink));
        return;
    }
    const double width = cellMarksWidth(cell, em) / cell.histogram.size();
    QList<QRectF> bars;
    for (qsizetype index = 0; index < cell.histogram.size(); ++index)
        if (const double height = std::max(1.0, cell.histogram[index] * 1.1 * em); cell.histogram[index] > 0)
            bars.append({box.left() + index * width, middle + 0.55 * em - height, width, height});
    painter.setPen(Qt::NoPen);
    painter.setBrush(tint(theme, theme.colour(cell.ink.value_or(Ink::Accent)), 0.8));
    painter.drawRects(bars);
}

double cellMarksWidth(const Sheet::Cell& cell, double em) {
    return !cell.histogram.isEmpty() ? 5 * em : cell.ink ? 1.1 * em : 0;
}

} // namespace cutpoint
