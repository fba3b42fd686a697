#include "core/base/text.h"
#include "core/figures/parts.h"
#include "core/figures/plane.h"

#include <numeric>

namespace cutpoint {
namespace {

/// Removes from `vector` its part along a unit vector, which may be empty, and gives it length 1.
void orthonormalise(std::vector<double>& vector, const std::vector<double>& unit) {
    const double along = std::inner_product(unit.begin(), unit.end(), vector.begin(), 0.0);
    for (std::size_t j = 0; j < unit.size(); ++j)
        vector[j] -= along * unit[j];
    const double length = std::sqrt(std::inner_product(vector.begin(), vector.end(), vector.begin(), 0.0));
    for (double& value : vector)
        value = length > 0 ? value / length : 0;
}

/// The principal component at right angles to `previous`, by power iteration. A view needs it only roughly.
LinearModel principalComponent(const DesignMatrix& x, const LinearModel& previous) {
    constexpr int iterations = 10;
    LinearModel direction;
    for (Row j = 0; j < x.columns; ++j)
        direction.weights.push_back(jitter(j));
    for (int iteration = 0; iteration < iterations; ++iteration) {
        Scores places = margins(direction, x);
        const double mean = std::accumulate(places.begin(), places.end(), 0.0) / static_cast<double>(x.rows);
        for (double& place : places)
            place -= mean;
        direction.weights = weightedRowSum(x, places);
        orthonormalise(direction.weights, previous.weights);
    }
    return direction;
}

Scores placesOn(const LinearModel& direction, const Encoder& encoder, const ScoredRows& rows, const Job& job) {
    return margins(direction, encoder.encode(*rows.table, rows.rows, job));
}

} // namespace

Plane projection(const Run& run, const ScoredRowsPtr& shown, const Job& job) {
    constexpr std::size_t sampled = 400;
    const Encoder& encoder = run.fit->encoder;
    const LabelledRows& train = run.data->train;
    const DesignMatrix sample = encoder.encode(*train.table, evenSample(train.rows, sampled), job);
    const LinearModel first = principalComponent(sample, {});
    const LinearModel up = shown ? first : principalComponent(sample, first);
    const auto componentAxis = [&](const LinearModel& direction, int number) {
        return axisOver(Text::tr("Principal component %1").arg(number),
                        bulkRange(margins(direction, sample)).padded(0.2), Axis::Format::Hidden);
    };

    Plane plane;
    plane.x =
        shown ? axisOver(rawScoreName(run.scale()), rawRange(shown->thresholds).padded(0.05)) : componentAxis(first, 1);
    plane.y = componentAxis(up, shown ? 1 : 2);
    plane.note = Text::tr("Projection of %1 features").arg(formatCount(encoder.inputs.size()));
    plane.place = [=, &encoder, &job](const ScoredRowsPtr& rows) {
        const Scores xs = shown ? rows->scores : placesOn(first, encoder, *rows, job);
        const Scores ys = placesOn(up, encoder, *rows, job);
        auto points = std::make_shared<std::vector<QPointF>>(xs.size());
        for (std::size_t i = 0; i < xs.size(); ++i)
            (*points)[i] = {xs[i], ys[i]};
        return points;
    };
    plane.scores = [x = plane.x, y = plane.y](const Fit&) {
        Surface surface = surfaceOver(x, y, 48);
        for (std::size_t cell = 0; cell < surface.size(); ++cell)
            surface.values.push_back(surface.centre(cell).x());
        return surface;
    };
    return plane;
}

} // namespace cutpoint
