#include "core/families/linear/solvers/separation.h"

#include "core/base/index_range.h"
#include "core/families/linear/solvers/far_cells.h"
#include "core/numeric/orthogonal_columns.h"
#include "core/numeric/row_pass.h"

#include <algorithm>

namespace cutpoint {
namespace {

constexpr double farMove = 0.5;
constexpr double slightMove = 0.01;

/// The harm to a row that the rounding of the cells could explain.
constexpr double roundingHarm = 1e-5;

/// How far a step moves each row towards its own class.
RowValues gainsOf(const Objective& f, Vector step) {
    Iterate changes{.position = std::move(step)};
    f.evaluate(changes);
    for (std::size_t row = 0; row < f.x.rows; ++row)
        changes.margins[row] *= f.y[row] ? 1 : -1;
    return std::move(changes.margins);
}

/// Whether a step helps some row, and harms none.
bool separates(const Objective& f, Vector step) {
    const auto [least, most] = std::ranges::minmax(gainsOf(f, std::move(step)));
    return least > -roundingHarm && most > farMove;
}

template <class Test>
Rows rowsWhere(std::size_t count, const Test& test) {
    Rows rows;
    for (Row row = 0; row < count; ++row)
        if (test(row))
            rows.push_back(row);
    return rows;
}

/// The centred cross-products of some rows, in a basis, and their factorisation.
class RowSpace {
public:
    RowSpace(const DesignMatrix& x, const Basis& basis, const WeightedRows& rows, const Poll& poll)
        : moments_(momentsOf(x, rows, allColumns(x), basis.centres, basis.scales, poll)),
          factor_(moments_.matrix, poll, cellNoise(moments_, basis.centres, basis.scales)) {}

    /// The columns that those before them explain.
    const ColumnList& redundant() const { return factor_.dropped(); }

    /// The projection of a step on the directions that change no margin of the rows.
    Vector projectedOut(Vector step) const {
        auto weights = step.head(moments_.means.size());
        weights -= factor_.solve(moments_.matrix.cells().selfadjointView<Eigen::Upper>() * weights);
        step[weights.size()] = -moments_.means.dot(weights);
        return step;
    }

private:
    Moments moments_;
    Cholesky factor_;
};

Vector projectedOut(const Objective& f, const Vector& step, const WeightedRows& rows) {
    return rows.empty() ? step : RowSpace(f.x, f.basis, rows, f.poll).projectedOut(step);
}

} // namespace

ColumnList columnsThatSeparate(const DesignMatrix& x, const std::vector<ColumnSpread>& spreads) {
    ColumnList columns;
    for (std::size_t j = 0; j < x.columns; ++j) {
        const auto& [mean, deviation, lowest, highest] = spreads[j];
        if (deviation * x.scales[j] != 0 && (highest[0] <= lowest[1] || highest[1] <= lowest[0]))
            columns.push_back(j);
    }
    return columns;
}

Rows rowsNotSeparatedByAColumn(const DesignMatrix& x, BinaryLabelSpan y, const Poll& poll) {
    const std::vector<ColumnSpread> spreads = columnSpreads(x, y, poll);
    const ColumnList columns = columnsThatSeparate(x, spreads);
    std::vector<double> cells(x.columns);
    return rowsWhere(x.rows, [&](Row row) {
        if (columns.empty())
            return true;
        std::ranges::fill(cells, 0);
        forEachCell(x, row, [&](std::size_t j, double cell) { cells[j] = cell; });
        const int other = 1 - y[row];
        return std::ranges::all_of(columns, [&](std::size_t j) {
            return cells[j] >= spreads[j].lowest[other] && cells[j] <= spreads[j].highest[other];
        });
    });
}

Rows rowsNotSeparated(const DesignMatrix& x, BinaryLabelSpan y, const LinearModel& from, const LinearModel& to,
                      double slightGain, const Poll& poll) {
    const Objective f(x, y, {}, bulkBasis(x, y, poll), poll);
    const Vector move =
        f.basis.coordinatesOf(to.weights, to.intercept) - f.basis.coordinatesOf(from.weights, from.intercept);
    RowValues gains = gainsOf(f, move);
    Rows still = rowsWhere(x.rows, [&](Row row) { return gains[row] <= slightGain; });
    if (still.empty())
        return still;
    // Each round holds more rows still, and so leaves fewer directions.
    for (std::size_t round = 0; round <= x.columns; ++round) {
        gains = gainsOf(f, projectedOut(f, move, equallyWeighted(still)));
        const Rows harmed = rowsWhere(x.rows, [&](Row row) { return gains[row] < -roundingHarm; });
        if (harmed.empty())
            return rowsWhere(x.rows, [&](Row row) { return gains[row] < slightMove; });
        still.insert(still.end(), harmed.begin(), harmed.end());
    }
    return indexRange(x.rows);
}

NullSpace nullSpaceOf(const DesignMatrix& x, const Poll& poll) {
    const Basis basis = bulkBasis(x, BinaryLabels(x.rows), poll);
    const RowSpace space(x, basis, equallyWeighted(indexRange(x.rows)), poll);
    NullSpace null{space.redundant(), Eigen::MatrixXd(x.columns + 1, space.redundant().size())};
    for (std::size_t k = 0; const std::size_t column : null.redundant) {
        const Vector step = space.projectedOut(Vector::Unit(basis.scales.size(), column));
        null.directions.col(k++) = parametersOf({basis.weightsAt(step), basis.interceptAt(step)}).normalized();
    }
    return null;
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
    constexpr double irrelevantMargin = 40;
    if ((asVector(after.margins) - asVector(before.margins)).lpNorm<Eigen::Infinity>() < farMove)
        return Drift::Settled;
    const auto gainOf = [&](Row row) { return (after.margins[row] - before.margins[row]) * (2 * f.y[row] - 1); };
    double maxGain = 0;
    double maxHarm = 0;
    for (Row row = 0; row < f.x.rows && maxHarm < farMove; ++row) {
        // Nearly every row fails this test, so the loop does not wait on the two maxima.
        if (std::abs(after.margins[row] - before.margins[row]) > std::min(maxGain, maxHarm) &&
            std::abs(before.margins[row]) < irrelevantMargin) {
            maxGain = std::max(maxGain, gainOf(row));
            maxHarm = std::max(maxHarm, -gainOf(row));
        }
    }
    if (std::max(maxGain, maxHarm) < farMove)
        return Drift::Settled;
    if (maxHarm > slightMove / 10)
        return Drift::Moving;

    const WeightedRows overlap =
        equallyWeighted(rowsWhere(f.x.rows, [&](Row row) { return gainOf(row) < slightMove; }));
    return separates(f, projectedOut(f, after.position - before.position, overlap)) ? Drift::Separating : Drift::Moving;
}

} // namespace cutpoint
