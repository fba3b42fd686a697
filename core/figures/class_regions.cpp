#include "core/figures/class_regions.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace cutpoint {

Surface ClassSurface::of(int id) const {
    Surface surface = grid;
    surface.values.assign(scores.of(id).begin(), scores.of(id).end());
    return surface;
}

ClassRegions::ClassRegions(ClassSurface surface, const ClassRule& rule)
    : surface_(std::move(surface)), calls_(callsOf(surface_.scores, rule)) {}

Shading ClassRegions::shading(double cut) const {
    const int classes = surface_.scores.classCount();
    Shading shading = surface_.grid.shading({});
    for (std::size_t cell = 0; cell < calls_.size(); ++cell) {
        const int call = calls_[cell].at(cut);
        const bool decided = call < classes && isKnown(cell);
        shading.values.push_back(decided ? 1 : 0);
        shading.inks.push_back(decided ? classInk(call, classes) : Ink::Muted);
    }
    return shading;
}

QPointF ClassRegions::crossing(std::size_t from, std::size_t to, double cut) const {
    const Call& first = calls_[from];
    const Call& second = calls_[to];
    const bool atCut = first.reached != first.missed && (first.score >= cut) != (second.score >= cut);
    const auto lead = [&](std::size_t cell) {
        return atCut ? calls_[cell].score - cut
                     : surface_.scores.columns[first.at(cut)][cell] - surface_.scores.columns[second.at(cut)][cell];
    };
    const double share = lead(from) / (lead(from) - lead(to));
    const Surface& grid = surface_.grid;
    return grid.centre(from) + (grid.centre(to) - grid.centre(from)) * (std::isfinite(share) ? share : 0.5);
}

QList<QLineF> ClassRegions::borders(double cut) const {
    const auto width = static_cast<std::size_t>(surface_.grid.side);
    QList<QLineF> segments;
    for (std::size_t cell = 0; cell + width + 1 < calls_.size(); ++cell) {
        const std::array corners{cell, cell + 1, cell + 1 + width, cell + width};
        if ((cell + 1) % width == 0 || !std::ranges::all_of(corners, [this](std::size_t at) { return isKnown(at); }))
            continue;
        std::array<QPointF, 4> points;
        std::size_t count = 0;
        for (std::size_t edge = 0; edge < 4; ++edge) {
            // Always from the lower cell, so that two squares agree on the point that they share.
            const auto [from, to] = std::minmax(corners[edge], corners[(edge + 1) % 4]);
            if (calls_[from].at(cut) != calls_[to].at(cut))
                points[count++] = crossing(from, to, cut);
        }
        if (count == 2) {
            segments.append({points[0], points[1]});
        } else if (count > 2) {
            const QPointF junction = std::accumulate(points.begin(), points.end(), QPointF()) / count;
            for (const QPointF& point : std::span(points).first(count))
                segments.append({point, junction});
        }
    }
    return segments;
}

Borders bordersOf(ClassSurface surface, const ClassRule& rule) {
    if (surface.scores.classCount() == 2)
        return [positive = surface.of(1)](double cut) { return positive.contour(cut); };
    return [regions = ClassRegions(std::move(surface), rule)](double cut) { return regions.borders(cut); };
}

} // namespace cutpoint
