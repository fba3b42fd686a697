#include "core/figures/boundary_marks.h"

#include <algorithm>

namespace cutpoint {

#define MARKS(mark) BoundaryMarks mark(const BoundaryScene& scene);
#include "core/figures/families/list.inc"

namespace {

/// An axis of a slice, with the levels that lie at 0, 1, 2, ... if its column is a category.
struct SliceAxis {
    Axis axis;
    QStringList levels;

    SliceAxis(Axis shown, const Column* column)
        : axis(std::move(shown)), levels(column && column->coded() ? column->coded()->levels : QStringList()) {}

    /// The stretches in which the region's conditions on this column hold.
    std::vector<Range> within(const std::vector<Condition>& region) const {
        Range range{axis.min, axis.max};
        QStringList allowed = levels;
        for (const Condition& condition : region) {
            if (condition.column != axis.title)
                continue;
            range = {std::max(range.min, condition.above), std::min(range.max, condition.atMost)};
            if (condition.level)
                allowed.removeIf([&](const QString& level) { return (level == condition.level) != condition.isLevel; });
        }
        if (levels.isEmpty())
            return range.empty() ? std::vector<Range>() : std::vector{range};
        std::vector<Range> stretches;
        for (qsizetype code = 0; code < levels.size(); ++code) {
            if (!allowed.contains(levels[code]))
                continue;
            const double start = static_cast<double>(code) - 0.5;
            if (stretches.empty() || stretches.back().max < start)
                stretches.push_back({start, start});
            stretches.back().max = start + 1;
        }
        return stretches;
    }
};

/// The outline is dashed where the region also depends on columns that are not shown.
Layers regionLayers(const std::vector<Condition>& region, const SliceAxis& x, const SliceAxis& y) {
    const bool whole = std::ranges::all_of(
        region, [&](const Condition& each) { return each.column == x.axis.title || each.column == y.axis.title; });
    Layers layers;
    Segments outline{.ink = Ink::Accent, .stroke = whole ? Stroke::Solid : Stroke::Dashed};
    for (const Range& across : x.within(region))
        for (const Range& up : y.within(region)) {
            const QList<QPointF> corners{
                {across.min, up.min}, {across.max, up.min}, {across.max, up.max}, {across.min, up.max}};
            layers.emplace_back(Area{.outline = corners});
            for (int side = 0; side < 4; ++side)
                outline.segments.append({corners[side], corners[(side + 1) % 4]});
        }
    layers.emplace_back(outline);
    return layers;
}

BoundaryMarks regionMarks(const BoundaryScene& scene) {
    if (!scene.x)
        return {};
    return {
        .moving = [x = SliceAxis(scene.plane.x, scene.x), y = SliceAxis(scene.plane.y, scene.y)](const Cursor& cursor) {
            return cursor.highlight == Highlight() ? Layers() : regionLayers(cursor.highlight.region, x, y);
        }};
}

} // namespace

std::function<Table(QPointF)> BoundaryScene::rowAt() const {
    if (!x)
        return {};
    return [fit = view.run->fit, across = *x, up = y ? std::optional(*y) : std::nullopt](QPointF point) {
        return sliceTable(across, up ? &*up : nullptr, {&point, 1}, fit->encoder);
    };
}

BoundaryMarks boundaryMarks(const BoundaryScene& scene) {
    const std::vector<BoundaryMarks> all{
        regionMarks(scene),
#define MARKS(mark) mark(scene),
#include "core/figures/families/list.inc"
    };
    BoundaryMarks marks;
    std::vector<decltype(marks.moving)> moving;
    for (const BoundaryMarks& each : all) {
        marks.still.insert(marks.still.end(), each.still.begin(), each.still.end());
        marks.note = joined({marks.note, each.note});
        if (each.moving)
            moving.push_back(each.moving);
    }
    marks.moving = [moving = std::move(moving)](const Cursor& cursor) {
        Layers layers;
        for (const auto& each : moving)
            std::ranges::move(each(cursor), std::back_inserter(layers));
        return layers;
    };
    return marks;
}

} // namespace cutpoint
