#include "core/figures/surface.h"

#include <array>

namespace cutpoint {

Surface surfaceOver(const Axis& x, const Axis& y, int side) {
    const double halfCell = 0.5 / (side - 1);
    return {Range{x.min, x.max}.padded(halfCell), Range{y.min, y.max}.padded(halfCell), side};
}

QPointF Surface::centre(std::size_t cell) const {
    const std::size_t row = cell / side;
    return {x.at((cell % side + 0.5) / side), y.at((row + 0.5) / side)};
}

QList<QLineF> Surface::contour(double level) const {
    QList<QLineF> segments;
    const auto cross = [&](const std::array<std::size_t, 4>& corners) {
        std::optional<QPointF> entry;
        for (std::size_t edge = 0; edge < 4; ++edge) {
            const std::size_t from = corners[edge];
            const std::size_t to = corners[(edge + 1) % 4];
            if ((values[from] >= level) == (values[to] >= level))
                continue;
            const double share = (level - values[from]) / (values[to] - values[from]);
            const QPointF point = centre(from) + (centre(to) - centre(from)) * (std::isfinite(share) ? share : 0.5);
            if (entry)
                segments.append({*std::exchange(entry, std::nullopt), point});
            else
                entry = point;
        }
    };
    const auto width = static_cast<std::size_t>(side);
    for (std::size_t start = 0; start + width < size(); start += width) {
        const auto aboveAt = [&](std::size_t cell) { return (values[cell] >= level) + (values[cell + width] >= level); };
        int left = aboveAt(start);
        for (std::size_t cell = start; cell + 1 < start + width; ++cell) {
            const int right = aboveAt(cell + 1);
            if ((left + right) % 4 != 0)
                cross({cell, cell + 1, cell + 1 + width, cell + width});
            left = right;
        }
    }
    return segments;
}

Shading Surface::shading(const std::function<double(double)>& strength) const {
    Shading shading{QRectF(x.min, y.min, x.length(), y.length()), QSize(side, side)};
    shading.values.reserve(values.size());
    for (const double value : values)
        shading.values.push_back(std::isnan(value) ? 0 : static_cast<float>(strength(value)));
    return shading;
}

} // namespace cutpoint
