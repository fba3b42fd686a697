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

/// The projection of a step on the directions that change no margin of the given rows.
Vector projectedOut(const Objective& f, Vector step, const WeightedRows& rows) {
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

bool anyColumnSeparates(const DesignMatrix& x, const std::vector<ColumnSpread>& spreads) {
    for (std::size_t j = 0; j < x.columns; ++j) {
        const auto& [mean, deviation, lowest, highest] = spreads[j];
        if (deviation * x.scales[j] != 0 && (highest[0] <= lowest[1] || highest[1] <= lowest[0]))
            return true;
    }
    return false;
}

std::optional<Termination> SeparationRule::judge(Iterate& at, bool moved) {
    constexpr int epochsToCentreBoundary = 5;
    constexpr double slightFall = 1e-5;
    errorFreeEpochs_ += at.noTrainingError;
    best_.add(at.objective);
    const bool finished = at.noTrainingError ? errorFreeEpochs_ >= epochsToCentreBoundary
                                             : isProved() && best_.fallOver(patience_) < slightFall * at.objective;
    return finished && tolerance_ > 0 ? Termination::Separated : inner_->judge(at, moved);
}

Drift driftOf(const Objective& f, const Iterate& before, const Iterate& after) {
    constexpr double slightMove = 0.01;
    constexpr double irrelevantMargin = 40;
    const auto gainOf = [&](Row row) { return (after.margins[row] - before.margins[row]) * (f.y[row] ? 1 : -1); };
    double maxGain = 0;
    double maxHarm = 0;
    for (Row row = 0; row < f.x.rows && maxHarm < farMove; ++row) {
        if (std::abs(before.margins[row]) < irrelevantMargin) {
            maxGain = std::max(maxGain, gainOf(row));
            maxHarm = std::max(maxHarm, -gainOf(row));
        }
    }
    if (std::max(maxGain, maxHarm) < farMove)
        return Drift::Settled;
    if (maxHarm > slightMove / 10)
        return Drift::Moving;

    WeightedRows overlap;
    for (Row row = 0; row < f.x.rows; ++row)
        if (gainOf(row) < slightMove)
            overlap.push_back({row, 1});
    return separates(f, projectedOut(f, after.position - before.position, overlap)) ? Drift::Separating : Drift::Moving;
}

} // namespace cutpoint
