#include "core/figures/surface.h"

#include <algorithm>
#include <array>
#include <utility>

namespace cutpoint {
namespace {

/// The cubic through four evenly spaced values, at a place from 0 to 3: Newton's form.
double cubicAt(const double* v, double t) {
    const double second = v[2] - 2 * v[1] + v[0];
    const double third = v[3] - 3 * v[2] + 3 * v[1] - v[0];
    return v[0] + t * (v[1] - v[0] + (t - 1) / 2 * (second + (t - 2) / 3 * third));
}

/// Interpolates along rows of four values or more, and returns the rows as columns.
std::vector<double> upsampledAndTransposed(const std::vector<double>& values, int width, int factor) {
    const std::size_t rows = values.size() / width;
    std::vector<double> transposed;
    for (int place = 0; place <= (width - 1) * factor; ++place) {
        const int from = std::clamp(place / factor - 1, 0, width - 4);
        for (std::size_t row = 0; row < rows; ++row)
            transposed.push_back(cubicAt(&values[row * width + from], static_cast<double>(place) / factor - from));
    }
    return transposed;
}

} // namespace

Surface surfaceOver(const Axis& x, const Axis& y, int side) {
    const double halfCell = 0.5 / (side - 1);
    return {Range{x.min, x.max}.padded(halfCell), Range{y.min, y.max}.padded(halfCell), side};
}

QPointF Surface::centre(std::size_t cell) const {
    const std::size_t row = cell / side;
    return {x.at((cell % side + 0.5) / side), y.at((row + 0.5) / side)};
}

std::vector<QPointF> Surface::centres() const {
    std::vector<QPointF> points(size());
    for (std::size_t cell = 0; cell < points.size(); ++cell)
        points[cell] = centre(cell);
    return points;
}

Surface Surface::refined(int factor) const {
    const QPointF first = centre(0);
    const QPointF last = centre(size() - 1);
    Surface fine = surfaceOver({{}, first.x(), last.x()}, {{}, first.y(), last.y()}, (side - 1) * factor + 1);
    fine.values = upsampledAndTransposed(upsampledAndTransposed(values, side, factor), side, factor);
    return fine;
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
        const auto aboveAt = [&](std::size_t cell) {
            return (values[cell] >= level) + (values[cell + width] >= level);
        };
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
