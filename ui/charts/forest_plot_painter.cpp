#include "ui/charts/forest_plot_painter.h"

#include "core/base/text.h"
#include "ui/charts/listing.h"
#include "ui/charts/text_block.h"
#include "ui/charts/ticks.h"
#include "ui/style/widgets.h"

#include <QFontMetricsF>

#include <array>
#include <cmath>

namespace cutpoint {
namespace {

// In ems.
constexpr double headerHeight = 1.7;
constexpr double axisHeight = 3.1;
constexpr double leastRowHeight = 1.15;
constexpr double usualRowHeight = 1.55;
constexpr double columnGap = 1;
constexpr double levelIndent = 1;
constexpr double leastPlotWidth = 12;
constexpr double legendWidth = 1.1;

/// 1 and then the roundest ratios, as far as their labels stay apart.
std::vector<Tick> ratioTicks(const Axis& axis, const Mapping& mapping, const QFont& font) {
    const Stretch& shown = mapping.shown.x;
    std::vector<Tick> candidates{{0, "1"}};
    if (shown.length() < 0.7) {
        const std::vector<Tick> even = niceTicks(axis, shown, Qt::Horizontal, mapping.area.width(), font);
        candidates.insert(candidates.end(), even.begin(), even.end());
    } else {
        for (const double ratio : {10.0, 100.0, 1000.0, 2.0, 5.0, 20.0, 50.0})
            for (const double each : {ratio, 1 / ratio})
                candidates.push_back({std::log10(each), formatNumber(each)});
    }
    std::vector<Tick> ticks;
    for (const Tick& tick : candidates) {
        const auto crowds = [&](const Tick& other) {
            const double room = (widestLabel({tick}, font) + widestLabel({other}, font)) / 2 + 0.6 * font.pixelSize();
            return std::abs(tick.value - other.value) / shown.length() * mapping.area.width() < room;
        };
        if (tick.value >= shown.from && tick.value <= shown.to && std::ranges::none_of(ticks, crowds))
            ticks.push_back(tick);
    }
    return ticks;
}

class ForestPlotPainter {
public:
    ForestPlotPainter(const Canvas& canvas, const ForestPlot& plot, const Axis& axis, const QRectF& room, int firstRow)
        : canvas_(canvas), plot_(plot), axis_(axis), room_(room), drawn_(plot.drawn),
          onScreen_(canvas.medium == Medium::Screen), em_(canvas.theme.textSize),
          leastText_(onScreen_ ? readableText(em_) : smallestText), rows_(plot.sheet.rows.size()) {
        while (em_ > leastText_ && rowsThatFit() < rows_)
            --em_;
        if (rowsThatFit() < rows_) {
            rows_ = std::max<qsizetype>(rowsThatFit() - (onScreen_ ? 0 : 1), 0);
            first_ = std::min<qsizetype>(firstRow, plot.sheet.rows.size() - rows_);
            room_.setWidth(room.width() - (onScreen_ ? slimBarWidth : 0));
        }
        fitColumns();
        const qsizetype lines = rows_ + (rowsLeftOut() > 0 ? 1 : 0);
        const double free = room.height() - (headerHeight + axisHeight) * em_;
        pitch_ = std::min(free / static_cast<double>(std::max<qsizetype>(lines, 1)), 1.5 * usualRowHeight * em_);
        const double height = pitch_ * static_cast<double>(lines);
        mapping_.area.setTop(room.top() + (free - height) / 2 + headerHeight * em_);
        mapping_.area.setHeight(height);
        mapping_.shown.x = Stretch::of(axis, 0);
    }

    int rowsShown() const { return static_cast<int>(rows_); }

    void paint() const {
        paintStripes();
        paintHeader();
        paintAxis();
        for (qsizetype row = first_; row < first_ + rows_; ++row)
            paintRow(plot_.sheet.rows[row], middleOf(row));
        if (rowsLeftOut() > 0)
            write(Text::tr("%1 more lines need a taller figure").arg(formatCount(rowsLeftOut())), room_.left(),
                  room_.width(), middleOf(rows_), Qt::AlignLeft, false, Ink::Muted);
    }

private:
    struct Place {
        int column = 0;
        double width = 0;
        double left = 0;
    };

    qsizetype rowsThatFit() const {
        return static_cast<qsizetype>((room_.height() / em_ - headerHeight - axisHeight) / leastRowHeight);
    }
    /// None on the screen, which scrolls to them.
    qsizetype rowsLeftOut() const { return onScreen_ ? 0 : plot_.sheet.rows.size() - rows_; }
    double middleOf(qsizetype row) const {
        return mapping_.area.top() + (static_cast<double>(row - first_) + 0.5) * pitch_;
    }
    /// Its place in `drawn_`, or -1.
    int seriesOf(int column) const {
        const auto found = std::ranges::find(drawn_, column);
        return found == drawn_.end() ? -1 : static_cast<int>(found - drawn_.begin());
    }
    bool hasLegend(int column) const { return drawn_.size() > 1 && seriesOf(column) >= 0; }

    double insetOf(const std::vector<Sheet::Cell>& row, int column) const {
        return em_ * (column == 0 && isIndented(row) ? levelIndent : hasLegend(column) ? legendWidth : 0);
    }

    double widthOf(int column) const {
        const QFontMetricsF plain(chartFont(em_));
        double width = QFontMetricsF(chartFont(em_, true)).horizontalAdvance(plot_.sheet.headers[column]) +
                       (hasLegend(column) ? legendWidth * em_ : 0);
        for (const std::vector<Sheet::Cell>& row : plot_.sheet.rows.first(plot_.sheet.rows.size() - rowsLeftOut()))
            width = std::max(width, plain.horizontalAdvance(row[column].text.trimmed()) + insetOf(row, column));
        return std::ceil(width) + 1;
    }

    void measure() {
        for (Place& place : places_)
            place.width = place.column == 0 ? std::min(widthOf(0), 0.36 * room_.width()) : widthOf(place.column);
    }

    double widthForPlot() const {
        double rest = room_.width() - columnGap * em_ / 2;
        for (const Place& place : places_)
            rest -= place.width + columnGap * em_;
        return rest;
    }

    bool isNarrow() const { return widthForPlot() < leastPlotWidth * em_; }

    void chooseColumns(int textSize) {
        em_ = textSize;
        places_.clear();
        for (int column = 0; column < plot_.sheet.headers.size(); ++column)
            if (seriesOf(column) >= 0 || std::ranges::count(plot_.drawn, column) == 0)
                places_.push_back({column});
        measure();
        const auto shrinkTo = [&](int least) {
            while (em_ > least && isNarrow()) {
                --em_;
                measure();
            }
        };
        shrinkTo(std::max(leastText_, 4 * canvas_.theme.textSize / 5));
        for (const std::vector<int>& group : plot_.sheet.dispensableColumns())
            if (isNarrow())
                std::erase_if(places_, [&](const Place& place) {
                    return seriesOf(place.column) < 0 && std::ranges::count(group, place.column) > 0;
                });
        shrinkTo(leastText_);
    }

    /// As a last resort the screen draws only the main series. A file keeps them all.
    void fitColumns() {
        const int textSize = em_;
        chooseColumns(textSize);
        if (onScreen_ && isNarrow() && drawn_.size() > 1) {
            drawn_ = {drawn_.back()};
            chooseColumns(textSize);
        }
        const double plotWidth = std::max(widthForPlot(), 1.0 * em_);
        double left = room_.left() + columnGap * em_ / 4;
        for (Place& place : places_) {
            if (place.column == drawn_.front()) {
                mapping_.area = {left, 0, plotWidth, 0};
                left += plotWidth + columnGap * em_;
            }
            place.left = left;
            left += place.width + columnGap * em_;
        }
    }

    void write(const QString& text, double left, double width, double middle, Qt::Alignment side, bool bold = false,
               Ink ink = Ink::Text) const {
        const QFont font = chartFont(em_, bold);
        TextBlock(QFontMetricsF(font).elidedText(printable(text), Qt::ElideMiddle, width + 1), font, width + em_)
            .paint(canvas_.painter, {left, middle, width, 0}, side | Qt::AlignVCenter, canvas_.theme.colour(ink));
    }

    void rule(QPointF from, QPointF to, Ink ink, double width = 1, Qt::PenStyle style = Qt::SolidLine) const {
        canvas_.painter.setPen(QPen(canvas_.theme.colour(ink), width * em_ / 12.0, style, Qt::FlatCap));
        canvas_.painter.drawLine(from, to);
    }

    /// Names and ratios read from the left, and other numbers from the right.
    Qt::Alignment sideOf(int column) const {
        return column == 0 || seriesOf(column) >= 0 ? Qt::AlignLeft : Qt::AlignRight;
    }

    /// Behind every second factor.
    void paintStripes() const {
        const QColor shade = tint(canvas_.theme, canvas_.theme.colour(Ink::Muted), 0.09);
        const QRectF shown(room_.left(), mapping_.area.top(), room_.width(), pitch_ * static_cast<double>(rows_));
        for (qsizetype row = 0, first = 0, factor = 0; row < first_ + rows_; ++row) {
            if (row + 1 < first_ + rows_ && isIndented(plot_.sheet.rows[row + 1]))
                continue;
            if (factor++ % 2 == 1 && row >= first_)
                canvas_.painter.fillRect(shown & QRectF(QPointF(room_.left(), middleOf(first) - pitch_ / 2),
                                                        QPointF(room_.right(), middleOf(row) + pitch_ / 2)),
                                         shade);
            first = row + 1;
        }
    }

    void paintHeader() const {
        const double top = mapping_.area.top();
        const double middle = top - 0.55 * headerHeight * em_;
        for (const auto& [column, width, left] : places_) {
            const double inset = hasLegend(column) ? legendWidth * em_ : 0;
            if (inset > 0)
                paintMark({left + 0.35 * em_, middle}, seriesOf(column));
            write(plot_.sheet.headers[column], left + inset, width - inset, middle, sideOf(column), true);
        }
        rule({room_.left(), top}, {room_.right(), top}, Ink::Text, 0.8);
    }

    void paintAxis() const {
        const QRectF& area = mapping_.area;
        rule({room_.left(), area.bottom()}, {room_.right(), area.bottom()}, Ink::Text, 0.8);
        for (const auto& [value, label] : ratioTicks(axis_, mapping_, chartFont(em_))) {
            const double x = mapping_.toPixel({value, 0}).x();
            rule({x, area.bottom()}, {x, area.bottom() + 0.35 * em_}, Ink::Text, 0.8);
            write(label, x - 5.0 * em_, 10.0 * em_, area.bottom() + 1.05 * em_, Qt::AlignHCenter);
        }
        const double one = mapping_.toPixel({0, 0}).x();
        rule({one, area.top()}, {one, area.bottom()}, Ink::Muted, 0.8, Qt::DashLine);
        const double reach = std::min(area.center().x() - room_.left(), room_.right() - area.center().x());
        write(axis_.title, area.center().x() - reach, 2 * reach, area.bottom() + 2.4 * em_, Qt::AlignHCenter);
    }

    bool isMain(int series) const { return series + 1 == std::ssize(drawn_); }
    Ink inkOf(int series) const { return isMain(series) ? Ink::Accent : Ink::Muted; }

    /// The main series has a filled square, and any other an open ring.
    void paintMark(QPointF at, int series) const {
        const double radius = (drawn_.size() > 1 ? 0.22 : 0.28) * em_;
        const QRectF box(at - QPointF(radius, radius), QSizeF(2 * radius, 2 * radius));
        const QColor colour = canvas_.theme.colour(inkOf(series));
        if (isMain(series)) {
            canvas_.painter.fillRect(box, colour);
            return;
        }
        canvas_.painter.setPen(QPen(colour, em_ / 12.0));
        canvas_.painter.setBrush(canvas_.theme.paper());
        canvas_.painter.drawEllipse(box);
    }

    /// An arrow marks an end that lies beyond the axis.
    void paintInterval(const Sheet::Cell& cell, int series, double middle) const {
        const QRectF& area = mapping_.area;
        const auto pixelOf = [&](double ratio) { return mapping_.toPixel({std::log10(ratio), 0}).x(); };
        const std::array ends{pixelOf(cell.interval->low), pixelOf(cell.interval->high)};
        const auto inside = [&](double x) { return std::clamp(x, area.left(), area.right()); };
        rule({inside(ends[0]), middle}, {inside(ends[1]), middle}, inkOf(series), 1.3);
        for (const double end : ends)
            if (end != inside(end)) {
                const double back = std::copysign(0.45 * em_, inside(end) - end);
                for (const double side : {-0.25 * em_, 0.25 * em_})
                    rule({inside(end), middle}, {inside(end) + back, middle + side}, inkOf(series), 1.3);
            }
        if (const double x = pixelOf(*cell.number); x == inside(x))
            paintMark({x, middle}, series);
    }

    void paintRow(const std::vector<Sheet::Cell>& row, double middle) const {
        for (const auto& [column, width, left] : places_) {
            const Sheet::Cell& cell = row[column];
            const double inset = insetOf(row, column);
            write(cell.text.trimmed(), left + inset, width - inset, middle, sideOf(column));
            const int series = seriesOf(column);
            const double offset =
                (series - static_cast<double>(drawn_.size() - 1) / 2) * std::min(0.42 * pitch_, 0.7 * em_);
            if (series >= 0 && cell.interval)
                paintInterval(cell, series, middle + offset);
            else if (series >= 0 && cell.number && isMain(series))
                canvas_.painter.fillRect(
                    QRectF(mapping_.toPixel({0, 0}).x() - 0.17 * em_, middle - 0.17 * em_, 0.34 * em_, 0.34 * em_),
                    canvas_.theme.colour(Ink::Muted));
        }
    }

    const Canvas& canvas_;
    const ForestPlot& plot_;
    const Axis& axis_;
    QRectF room_;
    std::vector<int> drawn_; ///< less those that gave way
    bool onScreen_;
    int em_;
    int leastText_;
    qsizetype rows_; ///< that are shown
    qsizetype first_ = 0;
    double pitch_ = 0;
    std::vector<Place> places_;
    Mapping mapping_;
};

} // namespace

int paintForestPlot(const Canvas& canvas, const ForestPlot& plot, const Axis& axis, const QRectF& room, int firstRow) {
    const ForestPlotPainter painter(canvas, plot, axis, room, firstRow);
    painter.paint();
    return painter.rowsShown();
}

double naturalHeight(const ForestPlot& plot, int textSize) {
    return (headerHeight + axisHeight + usualRowHeight * static_cast<double>(plot.sheet.rows.size())) * textSize;
}

} // namespace cutpoint
