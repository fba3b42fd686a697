#include "core/base/text.h"
#include "core/figures/column_row.h"
#include "core/figures/parts.h"

#include <algorithm>
#include <map>
#include <utility>

namespace cutpoint {
namespace {

Sheet withIntervalColumns(Sheet sheet) {
    for (qsizetype column = sheet.headers.size() - 1; column >= 0; --column) {
        const auto hasInterval = [&](const auto& row) { return column < std::ssize(row) && row[column].interval; };
        if (std::ranges::none_of(std::as_const(sheet.rows), hasInterval))
            continue;
        sheet.headers.insert(column + 1, Text::tr("2.5%"));
        sheet.headers.insert(column + 2, Text::tr("97.5%"));
        for (auto& row : sheet.rows) {
            const Interval ends = row[column].interval.value_or(Interval{NAN, NAN});
            row.insert(row.begin() + column + 1, {exactCell(ends.low), exactCell(ends.high)});
        }
    }
    return sheet;
}

/// A coordinate as its axis reads.
Sheet::Cell readOff(const Axis& axis, double place) {
    if (!axis.categories.isEmpty())
        return {std::isfinite(place) ? axis.categories.value(qRound(place)) : QString()};
    return exactCell(axis.format == Axis::Format::PowerOfTen ? std::pow(10, place)
                     : axis.mirrored                         ? std::abs(place)
                                                             : place);
}

/// Lists the marks of a plot, one to a row. Guides, backdrops and unnamed lines of reference are not its numbers.
struct MarkLister {
    Axis x;
    Axis y;
    Sheet sheet;
    std::map<qsizetype, double> values; ///< by row, of the marks that stand for a number
    int pictures = 0;

    void add(const QString& series, QPointF point, std::optional<QPointF> end = {}, std::optional<double> value = {}) {
        if (value)
            values[sheet.rows.size()] = *value;
        auto& row =
            sheet.rows.emplace_back(std::vector{Sheet::Cell{series}, readOff(x, point.x()), readOff(y, point.y())});
        if (end)
            row.insert(row.end(), {readOff(x, end->x()), readOff(y, end->y())});
    }
    void addAll(const QString& name, const QString& otherwise, const QList<QPointF>& points) {
        for (const QPointF& point : points)
            add(name.isEmpty() ? otherwise : name, point);
    }

    void operator()(const Line& line) {
        if (!line.name.isEmpty() || line.ink != Ink::Muted)
            addAll(line.name, line.stroke == Stroke::Faint ? Text::tr("Fold") : Text::tr("Curve"), line.points);
    }
    void operator()(const Area& area) { addAll(area.name, Text::tr("Band"), area.outline); }
    void operator()(const Dots& dots) {
        addAll(dots.name, dots.shape == Dots::Shape::Handle ? Text::tr("Marker") : Text::tr("Point"), dots.points);
    }
    void operator()(const Segments& strokes) {
        for (const QLineF& segment : strokes.segments)
            add(strokes.name.isEmpty() ? Text::tr("Segment") : strokes.name, segment.p1(), segment.p2());
    }
    void operator()(const Bars& bars) {
        const QString name = bars.name.isEmpty() ? Text::tr("Bar") : bars.name;
        // A bar has one end at zero.
        for (const QRectF& bar : bars.bars) {
            const double height = bar.top() + bar.bottom();
            if (y.categories.isEmpty())
                add(name, {bar.left(), height}, QPointF(bar.right(), height));
            else
                add(name, {bar.left() + bar.right(), bar.center().y()});
        }
    }
    void operator()(const Cloud& cloud) {
        const std::array names{Text::tr("Negative row"), Text::tr("Positive row"), cloud.positiveName};
        for (std::size_t i = 0; i < cloud.points->size(); ++i)
            if (const QPointF point = (*cloud.points)[i]; !std::isnan(point.x() + point.y()))
                add(cloud.classNames.isEmpty()
                        ? names[cloud.colouring == Cloud::Colouring::Unknown ? 2 : cloud.rows->labels[i]]
                        : cloud.classNames[cloud.rows->classAt(i)],
                    point);
    }
    void operator()(const Boxes& boxes) {
        for (const Box& box : boxes.boxes)
            if (!box.button || box.number)
                add(joined(boxes.name.split('\n') + (box.tip.isEmpty() ? box.text : box.tip).split('\n')),
                    box.rect.center(), {}, box.number);
    }
    void operator()(const Texts& texts) {
        for (const Texts::Item& item : texts.items)
            add(item.text, item.at);
    }
    void operator()(const Links& links) {
        for (const Link& link : links.links)
            add(links.name.isEmpty() ? Text::tr("Link") : links.name, link.line.p1(), link.line.p2(), link.number);
    }
    void addPicture(const Shading& shading) {
        const QString name = Text::tr("Picture %1").arg(formatCount(++pictures));
        const auto [width, height] = std::pair(shading.size.width(), shading.size.height());
        for (int row = 0; row < height; ++row)
            for (int column = 0; column < width; ++column) {
                const QPointF within(shading.extent.width() * (column + 0.5) / width,
                                     shading.extent.height() * (row + 0.5) / height);
                add(name, shading.extent.topLeft() + within, {}, shading.values[row * width + column]);
            }
    }
    void operator()(const Shading& shading) {
        if (shading.framed)
            addPicture(shading);
        if (shading.smooth || shading.framed)
            return;
        sheet.headers = {Text::tr("Strength"), Text::tr("Pixel column"), Text::tr("Pixel row")};
        const int width = shading.size.width();
        for (int cell = 0; cell < static_cast<int>(shading.values.size()); ++cell)
            sheet.rows.append({exactCell(shading.values[cell]), countCell(cell % width + 1),
                               countCell(shading.size.height() - cell / width)});
    }
    void operator()(const Guide&) {}
};

Sheet plotNumbers(const Figure& figure, const Overlay& overlay) {
    MarkLister lister{overlay.x.value_or(figure.x), overlay.y.value_or(figure.y)};
    const QString x = lister.x.title.isEmpty() ? "x" : lister.x.title;
    const QString y = lister.y.title.isEmpty() ? "y" : lister.y.title;
    Sheet& sheet = lister.sheet;
    sheet.headers = {Text::tr("Series"), x, y};
    for (const Layers* layers : {&figure.layers, &std::get<Layers>(overlay.content)})
        for (const Layer& layer : *layers)
            std::visit(lister, layer);
    if (std::ranges::any_of(sheet.rows, [](const auto& row) { return row.size() > 3; }))
        sheet.headers << Text::tr("%1 (end)").arg(x) << Text::tr("%1 (end)").arg(y);
    if (!lister.values.empty())
        sheet.headers << Text::tr("Value");
    for (auto& row : sheet.rows)
        row.resize(sheet.headers.size());
    for (const auto& [row, value] : lister.values)
        sheet.rows[row].back() = exactCell(value);
    return sheet;
}

Sheet matrixNumbers(const Matrix& matrix) {
    Sheet sheet{{Text::tr("Outcome"), Text::tr("Value")}};
    for (const Matrix::Cell& cell : matrix.cells)
        sheet.rows.append({{cell.name}, {cell.value, cell.number}});
    return sheet;
}

Sheet matrixNumbers(const ClassMatrix& matrix) {
    Sheet sheet{{Text::tr("Actual")}};
    for (int called = 0; called < matrix.columns(); ++called)
        sheet.headers << matrix.columnName(called);
    for (int truth = 0; truth < matrix.rows(); ++truth) {
        auto& cells = sheet.rows.emplace_back(1, Sheet::Cell{matrix.names[truth]});
        for (int called = 0; called < matrix.columns(); ++called)
            cells.push_back({matrix.text({truth, called}), matrix.number({truth, called})});
    }
    return sheet;
}

Sheet rowNumbers(const RowList& list) {
    constexpr std::size_t maxCells = 5'000'000;
    const Table& table = *list.table;
    const Rows rows = list.selection ? list.selection->rows : list.scored ? list.scored->rows : table.allRows();
    if (rows.size() * table.columns().size() > maxCells)
        throw InputError(Text::tr("These rows have over %1 cells. Select fewer, or export the predictions instead.")
                             .arg(formatCount(maxCells)));
    Sheet sheet{QStringList{Text::tr("Row")} + table.names()};
    for (const Row row : rows) {
        auto& cells = sheet.rows.emplace_back(1, countCell(row + 1));
        for (const Column& column : table.columns())
            cells.push_back(dataCell(column, row));
    }
    return sheet;
}

} // namespace

Sheet numbersOf(const Figure& figure, const Cursor& cursor) {
    if (figure.numbers)
        return withIntervalColumns(figure.numbers(cursor));
    const Overlay overlay = figure.overlay ? figure.overlay(cursor) : Overlay();
    if (const auto* sheet = std::get_if<Sheet>(&overlay.content))
        return withIntervalColumns(*sheet);
    if (const auto* matrix = std::get_if<Matrix>(&overlay.content))
        return matrixNumbers(*matrix);
    if (const auto* matrix = std::get_if<ClassMatrix>(&overlay.content))
        return matrixNumbers(*matrix);
    if (const auto* list = std::get_if<RowList>(&overlay.content))
        return rowNumbers(*list);
    return plotNumbers(figure, overlay);
}

} // namespace cutpoint
