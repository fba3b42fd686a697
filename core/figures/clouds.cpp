#include "core/figures/clouds.h"

#include "core/base/text.h"
#include "core/figures/parts.h"

#include <algorithm>

namespace cutpoint {
namespace {

/// The row nearest to the median. The median itself would be the same point for every class of rings or spirals.
QPointF centralRow(const std::vector<QPointF>& points) {
    const auto summary = [&](qreal (QPointF::*coordinate)() const) {
        Buffer<double> places(points.size());
        std::ranges::transform(points, places.begin(), coordinate);
        return summariseNumbers(places);
    };
    const NumberSummary x = summary(&QPointF::x);
    const NumberSummary y = summary(&QPointF::y);
    return std::ranges::min(points, {}, [&](QPointF point) {
        return std::abs(point.x() - x.median) * y.deviation + std::abs(point.y() - y.median) * x.deviation;
    });
}

void addClassNames(Figure& figure, const Cloud& cloud, int focus) {
    constexpr QSizeF letter(0.03, 0.075); // as shares of a small plot
    const int count = static_cast<int>(cloud.classNames.size());
    std::vector<std::vector<QPointF>> byClass(count);
    for (std::size_t i = 0; i < cloud.points->size(); ++i)
        if (const QPointF point = (*cloud.points)[i]; std::isfinite(point.manhattanLength()))
            byClass[cloud.rows->classAt(i)].push_back(point);
    std::vector<QRectF> taken;
    for (int turn = 0; turn < count; ++turn) {
        const int id = (focus + turn) % count;
        if (byClass[id].empty())
            continue;
        const QPointF at = centralRow(byClass[id]);
        const QString& name = cloud.classNames[id];
        const QRectF room(at,
                          QSizeF(letter.width() * static_cast<double>(name.size() + 1) * (figure.x.max - figure.x.min),
                                 letter.height() * (figure.y.max - figure.y.min)));
        if (std::ranges::any_of(taken, [&](const QRectF& other) { return other.intersects(room); }))
            continue;
        taken.push_back(room);
        figure.layers.emplace_back(
            Dots{.ink = classInk(id, count), .points = {at}, .shape = Dots::Shape::Handle, .label = name});
    }
}

} // namespace

Cloud cloudOf(const ScoredRowsPtr& rows, const Plane& plane, const Label& label, Cloud::Colouring colouring) {
    const QString positive = colouring == Cloud::Colouring::ByPrediction
                                 ? Text::tr("Predicted %1").arg(isolated(label.positiveName))
                                 : positiveLegend(label);
    return {rows,     plane.place(rows),  colouring,
            positive, label.negativeName, label.hasManyClasses() ? label.classNames() : QStringList()};
}

std::vector<Dots> sampleSpecks(const Run& run, const Plane& plane, std::size_t sampleSize) {
    const Points points = plane.place(run.train);
    const ClassIds classes = run.train->labelled().classes;
    std::vector<Dots> dots(classes.classCount());
    for (int id = 0; id < classes.classCount(); ++id)
        dots[id] = {.ink = classInk(id, classes.classCount()), .shape = Dots::Shape::Speck};
    for (const Row position : samplePositions(classes, sampleSize))
        if (const QPointF point = (*points)[position]; plane.contains(point))
            dots[classes[position]].points.append(point);
    return dots;
}

void addClouds(Figure& figure, const std::vector<Cloud>& clouds, int focus) {
    figure.layers.insert(figure.layers.end(), clouds.begin(), clouds.end());
    const auto named = std::ranges::find_if(clouds.rbegin(), clouds.rend(), [](const Cloud& cloud) {
        return cloud.classNames.size() > Cloud::maxLegendEntries;
    });
    if (named != clouds.rend())
        addClassNames(figure, *named, focus);
}

} // namespace cutpoint
