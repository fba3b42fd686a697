#include "ui/charts/geometry.h"

#include <QMultiHash>

#include <array>
#include <cmath>
#include <limits>

namespace cutpoint {
namespace {

bool isMissing(QPointF point) {
    return std::isnan(point.x()) || std::isnan(point.y());
}

/// How far a point lies inside each of the four edges.
std::array<double, 4> depths(QPointF point, const QRectF& area) {
    return {point.x() - area.left(), area.right() - point.x(), point.y() - area.top(), area.bottom() - point.y()};
}

/// Liang and Barsky's clipping.
std::optional<QLineF> clippedSegment(QPointF start, QPointF end, const QRectF& area) {
    if (isMissing(start) || isMissing(end))
        return {};
    const auto first = depths(start, area);
    const auto second = depths(end, area);
    double enter = 0;
    double leave = 1;
    for (std::size_t edge = 0; edge < 4; ++edge) {
        if (first[edge] < 0 && second[edge] < 0)
            return {};
        if (first[edge] < 0)
            enter = std::max(enter, first[edge] / (first[edge] - second[edge]));
        else if (second[edge] < 0)
            leave = std::min(leave, first[edge] / (first[edge] - second[edge]));
    }
    if (enter > leave)
        return {};
    return QLineF(start + enter * (end - start), end - (1 - leave) * (end - start));
}

/// Of successive points in one narrow column, keeps the first, the lowest, the highest and the last.
QPolygonF thinnedToColumns(const QPolygonF& line) {
    QPolygonF kept;
    const auto byHeight = [](QPointF a, QPointF b) { return a.y() < b.y(); };
    for (auto first = line.begin(); first != line.end();) {
        const auto end =
            std::find_if(first, line.end(), [&](QPointF at) { return std::abs(at.x() - first->x()) > 0.5; });
        const auto [low, high] = std::minmax_element(first, end, byHeight);
        for (const auto point : {first, std::min(low, high), std::max(low, high), end - 1})
            if (kept.isEmpty() || kept.last() != *point)
                kept.append(*point);
        first = end;
    }
    return kept;
}

double squaredDistance(QPointF point, QPointF start, QPointF end) {
    const QPointF along = end - start;
    const double length = QPointF::dotProduct(along, along);
    const double share = length > 0 ? std::clamp(QPointF::dotProduct(point - start, along) / length, 0.0, 1.0) : 0;
    const QPointF off = point - start - share * along;
    return QPointF::dotProduct(off, off);
}

/// Douglas and Peucker's simplification, to a fraction of a pixel.
QPolygonF simplified(const QPolygonF& line) {
    constexpr double tolerance = 0.25;
    QPolygonF kept{line.first()};
    qsizetype start = 0;
    std::vector<qsizetype> ends{line.size() - 1};
    while (!ends.empty()) {
        qsizetype farthest = start;
        double most = tolerance * tolerance;
        for (qsizetype index = start + 1; index < ends.back(); ++index)
            if (const double distance = squaredDistance(line[index], line[start], line[ends.back()]); distance > most) {
                most = distance;
                farthest = index;
            }
        if (farthest != start) {
            ends.push_back(farthest);
            continue;
        }
        start = ends.back();
        ends.pop_back();
        kept.append(line[start]);
    }
    return kept;
}

/// The figures of a short last row share its whole width.
std::vector<QRect> cellsInColumns(int count, const QRect& room, int gap, int columns) {
    const int rows = (count + columns - 1) / columns;
    std::vector<QRect> cells;
    const auto edge = [gap](int length, int part, int parts) { return (length + gap) * part / parts; };
    for (int index = 0; index < count; ++index) {
        const int row = index / columns;
        const int column = index % columns;
        const int inRow = std::min(columns, count - row * columns);
        const QPoint first(edge(room.width(), column, inRow), edge(room.height(), row, rows));
        const QPoint next(edge(room.width(), column + 1, inRow), edge(room.height(), row + 1, rows));
        cells.emplace_back(room.topLeft() + first, room.topLeft() + next - QPoint(gap + 1, gap + 1));
    }
    return cells;
}

} // namespace

Stretch Stretch::of(const Axis& axis, double padding) {
    constexpr double largest = 1e305;
    if (std::isnan(axis.min) || std::isnan(axis.max))
        return {};
    const Stretch given{std::clamp(axis.min, -largest, largest), std::clamp(axis.max, -largest, largest)};
    if (std::abs(given.length()) > 1e-13 * std::abs(given.from) + 1e-300)
        return {given.at(-padding), given.at(1 + padding)};
    const double margin = std::max(0.5, 0.05 * std::abs(given.from));
    return {given.from - margin, given.from + margin};
}

std::vector<QPolygonF> visibleRuns(const QList<QPointF>& points, const Mapping& mapping) {
    std::vector<QPolygonF> runs;
    QPointF previous(std::numeric_limits<double>::quiet_NaN(), 0);
    for (const QPointF& point : points) {
        const QPointF pixel = mapping.toPixel(point);
        if (const auto piece = clippedSegment(previous, pixel, mapping.area)) {
            if (runs.empty() || runs.back().last() != piece->p1())
                runs.push_back({piece->p1()});
            runs.back().append(piece->p2());
        }
        previous = pixel;
    }
    for (QPolygonF& run : runs)
        run = simplified(thinnedToColumns(run));
    return runs;
}

QList<QLineF> visibleSegments(const QList<QLineF>& segments, const Mapping& mapping) {
    QList<QLineF> visible;
    for (const QLineF& line : segments)
        if (const auto piece = clippedSegment(mapping.toPixel(line.p1()), mapping.toPixel(line.p2()), mapping.area))
            visible.append(*piece);
    return visible;
}

/// Sutherland and Hodgman's clipping: one edge after another.
QPolygonF visibleOutline(const QList<QPointF>& outline, const Mapping& mapping) {
    QPolygonF polygon;
    for (const QPointF& point : outline)
        if (!isMissing(point))
            polygon.append(mapping.toPixel(point));
    for (std::size_t edge = 0; edge < 4; ++edge) {
        QPolygonF inside;
        for (qsizetype index = 0; index < polygon.size(); ++index) {
            const QPointF start = polygon.at(index);
            const QPointF end = polygon.at((index + 1) % polygon.size());
            const double first = depths(start, mapping.area)[edge];
            const double second = depths(end, mapping.area)[edge];
            if (first >= 0)
                inside.append(start);
            if ((first >= 0) != (second >= 0))
                inside.append(start + first / (first - second) * (end - start));
        }
        polygon = inside;
    }
    return polygon.isEmpty() ? polygon : simplified(polygon);
}

std::vector<QPolygonF> chained(const QList<QLineF>& segments) {
    const auto keyOf = [](QPointF point) { return (point * 64).toPoint(); };
    QMultiHash<QPoint, qsizetype> loose;
    for (qsizetype index = 0; index < segments.size(); ++index)
        for (const QPointF end : {segments[index].p1(), segments[index].p2()})
            loose.insert(keyOf(end), index);
    const auto take = [&](qsizetype index) {
        return loose.remove(keyOf(segments[index].p1()), index) + loose.remove(keyOf(segments[index].p2()), index) > 0;
    };
    std::vector<QPolygonF> chains;
    for (qsizetype index = 0; index < segments.size(); ++index) {
        if (!take(index))
            continue;
        QPolygonF chain{segments[index].p1(), segments[index].p2()};
        for (int end = 0; end < 2; ++end) {
            while (loose.contains(keyOf(chain.last()))) {
                const qsizetype next = loose.value(keyOf(chain.last()));
                take(next);
                const QLineF& line = segments[next];
                chain.append(keyOf(line.p1()) == keyOf(chain.last()) ? line.p2() : line.p1());
            }
            std::ranges::reverse(chain);
        }
        chains.push_back(simplified(chain));
    }
    return chains;
}

std::vector<QRect> gridCells(int count, const QRect& room, int gap) {
    const auto rowsFor = [count](int columns) { return (count + columns - 1) / columns; };
    const auto awkwardness = [&](int columns) {
        const double shape = (room.width() + 1.0) / columns / ((room.height() + 1.0) / rowsFor(columns));
        return std::abs(std::log(shape / 1.25)) + 0.3 * (rowsFor(columns) * columns - count);
    };
    int columns = 1;
    for (int candidate = 2; candidate <= count; ++candidate)
        if (awkwardness(candidate) < awkwardness(columns))
            columns = candidate;

    if (count == 3 && columns == 2) {
        // A tall figure beside two reads better than a very flat one under them.
        const std::vector<QRect> four = cellsInColumns(4, room, gap, 2);
        return {four[0] | four[2], four[1], four[3]};
    }
    return cellsInColumns(count, room, gap, columns);
}

} // namespace cutpoint
