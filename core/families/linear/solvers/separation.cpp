#include "core/families/linear/solvers/separation.h"

#include "core/numeric/moments.h"

#include <algorithm>

namespace cutpoint {
namespace {

constexpr double farMove = 0.5;

/// Whether a step helps some row, and harms none by more than the rounding of the cells could.
bool separates(const Objective& f, Vector step) {
    constexpr double rounding = 1e-5;
    Iterate changes{.position = std::move(step)};
    f.evaluate(changes);
    for (std::size_t row = 0; row < f.x.rows; ++row)
        changes.margins[row] *= f.y[row] ? 1 : -1;
    const auto [least, most] = std::ranges::minmax(changes.margins);
    return least > -rounding && most > farMove;
}

/// What is left of a step once all that moves the given rows is taken out of it.
Vector heldStill(const Objective& f, Vector step, const WeightedRows& rows) {
    if (rows.empty())
        return step;
    const std::size_t columns = f.x.columns;
    Moments moments = momentsOf(f.x, rows, allColumns(f.x), f.basis.centres, f.basis.scales, f.poll);
    const Vector moving = moments.matrix.cells().selfadjointView<Eigen::Upper>() * step.head(columns);
    const Vector noise = cellNoise(moments, f.basis.centres, f.basis.scales);
    step.head(columns) -= Cholesky(std::move(moments.matrix), f.poll, noise).solve(moving);
    step[columns] = -moments.means.dot(step.head(columns));
    return step;
}

} // namespace

bool aColumnSeparates(const DesignMatrix& x, const std::vector<ColumnSpread>& spreads) {
    for (std::size_t j = 0; j < x.columns; ++j) {
        const auto& [mean, deviation, lowest, highest] = spreads[j];
        if (deviation * x.scales[j] != 0 && (highest[0] <= lowest[1] || highest[1] <= lowest[0]))
            return true;
    }
    return false;
}

Drift driftOf(const Objective& f, const Iterate& before, const Iterate& after) {
    constexpr double slightMove = 0.01;
    constexpr double irrelevantMargin = 40;
    const auto gainOf = [&](Row row) { return (after.margins[row] - before.margins[row]) * (f.y[row] ? 1 : -1); };
    double mostGain = 0;
    double mostHarm = 0;
    for (Row row = 0; row < f.x.rows && mostHarm < farMove; ++row) {
        if (std::abs(before.margins[row]) < irrelevantMargin) {
            mostGain = std::max(mostGain, gainOf(row));
            mostHarm = std::max(mostHarm, -gainOf(row));
        }
    }
    if (std::max(mostGain, mostHarm) < farMove)
        return Drift::Settled;
    if (mostHarm > slightMove / 10)
        return Drift::Moving;

    WeightedRows overlap;
    for (Row row = 0; row < f.x.rows; ++row)
        if (gainOf(row) < slightMove)
            overlap.push_back({row, 1});
    return separates(f, heldStill(f, after.position - before.position, overlap)) ? Drift::Separating : Drift::Moving;
}

} // namespace cutpoint
