#include "core/figures/teaching/drawing.h"

#include "core/base/text.h"
#include "core/figures/plane.h"

#include <algorithm>

namespace cutpoint {
namespace {

// Lengths are shares of the axes.
constexpr double pointSpacing = 0.015;
constexpr double clickReach = 0.03;

double gapBetween(QPointF one, QPointF other) {
    return QLineF(one, other).length();
}

double gapToSegment(QPointF point, QPointF from, QPointF to) {
    const QPointF step = to - from;
    const double along = ratio(QPointF::dotProduct(point - from, step), QPointF::dotProduct(step, step)).value_or(0);
    return gapBetween(point, from + std::clamp(along, 0.0, 1.0) * step);
}

bool isLoop(const Drawing::Path& path) {
    double length = 0;
    for (qsizetype i = 1; i < path.size(); ++i)
        length += gapBetween(path[i - 1], path[i]);
    return gapBetween(path.front(), path.back()) < std::min(0.15, length / 5);
}

/// A point far beyond the last, in the direction of the last stretch, which is long enough to outweigh a shaky hand.
QPointF beyond(const Drawing::Path& path) {
    constexpr double stretch = 0.08;
    constexpr double distance = 1e4;
    const auto earlier = std::ranges::find_if(path.rbegin(), path.rend(),
                                              [&](QPointF point) { return gapBetween(point, path.back()) >= stretch; });
    const QPointF from = earlier == path.rend() ? path.front() : *earlier;
    return path.back() + (path.back() - from) * (distance / gapBetween(from, path.back()));
}

bool liesLeft(QPointF point, QPointF from, QPointF to) {
    return (to - from).x() * (point - from).y() > (to - from).y() * (point - from).x();
}

/// The even-odd rule, along the way to a fixed point that no simple line passes through.
bool liesAcross(QPointF point, const Drawing::Path& path) {
    constexpr QPointF home(0.4871943, 0.5139271);
    bool across = false;
    for (qsizetype i = 1; i < path.size(); ++i)
        if (liesLeft(path[i - 1], home, point) != liesLeft(path[i], home, point) &&
            liesLeft(home, path[i - 1], path[i]) != liesLeft(point, path[i - 1], path[i]))
            across = !across;
    return across;
}

} // namespace

Drawing::Drawing(const QString& text, const Axis& x, const Axis& y) : x_{x.min, x.max}, y_{y.min, y.max} {
    for (const QString& line : text.split(';', Qt::SkipEmptyParts)) {
        std::vector<double> numbers;
        bool sound = true;
        for (const QString& word : line.split(' ', Qt::SkipEmptyParts))
            if (sound)
                numbers.push_back(word.toDouble(&sound));
        sound = sound && std::ranges::all_of(numbers, [](double number) { return std::isfinite(number); });
        if (!sound || numbers.size() % 2 != 0 || numbers.size() < 4)
            throw InputError(
                Text::tr("A line of a guess must be two or more pairs of numbers, not %1.").arg(quoted(line)));
        Path shares;
        for (std::size_t i = 0; i < numbers.size(); i += 2)
            shares << inShares({numbers[i], numbers[i + 1]});
        add(shares);
    }
}

QString Drawing::text() const {
    QStringList texts;
    for (const Divider& line : lines_) {
        QStringList numbers;
        for (const QPointF& shares : line.drawn)
            numbers << formatPlace(inData(shares).x(), x_) << formatPlace(inData(shares).y(), y_);
        texts << numbers.join(' ');
    }
    return texts.join(';');
}

void Drawing::take(const Path& stroke) {
    Path shares;
    for (const QPointF& point : stroke)
        if (shares.isEmpty() || gapBetween(shares.back(), inShares(point)) >= pointSpacing)
            shares << inShares(point);
    if (std::ranges::any_of(shares, [&](QPointF point) { return gapBetween(point, shares.front()) > clickReach; })) {
        add(shares);
        return;
    }
    const auto clicked = std::ranges::find_if(lines_, [&](const Divider& line) {
        const auto isNear = [&](QPointF from, QPointF to) {
            return gapToSegment(shares.front(), from, to) <= clickReach;
        };
        return !shares.isEmpty() && std::ranges::adjacent_find(line.whole, isNear) != line.whole.end();
    });
    if (clicked != lines_.end())
        lines_.erase(clicked);
}

void Drawing::add(const Path& shares) {
    if (lines_.size() == maxLines || std::ranges::count(shares, shares.front()) == shares.size())
        return;
    const Path backwards(shares.rbegin(), shares.rend());
    lines_.push_back({shares, isLoop(shares) ? Path{shares.back()} + shares
                                             : Path{beyond(backwards)} + shares + Path{beyond(shares)}});
}

Drawing::Region Drawing::regionOf(QPointF point) const {
    Region region = 0;
    for (const Divider& line : lines_)
        region = region << 1 | liesAcross(inShares(point), line.whole);
    return region;
}

QList<QLineF> Drawing::drawn() const {
    QList<QLineF> segments;
    for (const Divider& line : lines_)
        for (qsizetype i = 1; i < line.drawn.size(); ++i)
            segments.append({inData(line.drawn[i - 1]), inData(line.drawn[i])});
    return segments;
}

QList<QLineF> Drawing::added() const {
    QList<QLineF> segments;
    for (const auto& [drawn, whole] : lines_) {
        segments.append({inData(drawn.front()), inData(whole.front())});
        if (whole.back() != drawn.back())
            segments.append({inData(drawn.back()), inData(whole.back())});
    }
    return segments;
}

QPointF Drawing::inShares(QPointF point) const {
    return {(point.x() - x_.min) / x_.length(), (point.y() - y_.min) / y_.length()};
}

QPointF Drawing::inData(QPointF shares) const {
    return {x_.at(shares.x()), y_.at(shares.y())};
}

} // namespace cutpoint
