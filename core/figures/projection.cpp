#include "core/base/text.h"
#include "core/figures/parts.h"
#include "core/figures/plane.h"
#include "core/numeric/linear_model.h"
#include "core/numeric/vector.h"

namespace cutpoint {
namespace {

/// The principal component at right angles to `previous`, by power iteration. A view needs it only roughly.
LinearModel principalComponent(const DesignMatrix& x, const LinearModel& previous) {
    constexpr int iterations = 10;
    LinearModel direction;
    for (Row j = 0; j < x.columns; ++j)
        direction.weights.push_back(jitter(j));
    auto weights = Vector::Map(direction.weights.data(), x.columns);
    const auto unit = asVector(previous.weights);
    for (int iteration = 0; iteration < iterations; ++iteration) {
        Scores places = margins(direction, x);
        Eigen::ArrayXd::Map(places.data(), x.rows) -= asVector(places).mean();
        weights = asVector(weightedRowSum(x, places));
        weights = (weights - weights.dot(unit) * unit).normalized();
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
    const LinearModel first = principalComponent(sample, {std::vector<double>(sample.columns)});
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
    plane.classScores = [grid = surfaceOver(plane.x, plane.y, 48)](const Fit&) {
        Scores across(grid.size());
        for (std::size_t cell = 0; cell < grid.size(); ++cell)
            across[cell] = grid.centre(cell).x();
        return ClassSurface{grid, ScoreMatrix(std::move(across))};
    };
    return plane;
}

} // namespace cutpoint
