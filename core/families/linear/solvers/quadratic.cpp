#include "core/families/linear/solvers/quadratic.h"

#include "core/numeric/row_pass.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace cutpoint {

ColumnList workingSet(const Objective& f, const Iterate& at) {
    constexpr std::size_t minEntering = 100;
    ColumnList columns;
    std::vector<std::pair<double, std::size_t>> entering;
    for (std::size_t j = 0; j < f.x.columns; ++j) {
        if (f.basis.scales[j] == 0)
            continue;
        if (!f.hasL1 || at.position[j] != 0 || f.x.columns <= minEntering)
            columns.push_back(j);
        else if (std::abs(at.gradient[j]) > 0.9 * f.l1[j])
            entering.emplace_back(f.l1[j] - std::abs(at.gradient[j]), j);
    }
    std::ranges::sort(entering);
    entering.resize(std::min(entering.size(), std::max(minEntering, columns.size())));
    for (const auto& candidate : entering)
        columns.push_back(candidate.second);
    std::ranges::sort(columns);
    return columns;
}

Quadratic::Quadratic(const Objective& f, const Iterate& at, ColumnList columns)
    : f_(f), at_(at), columns_(std::move(columns)), weights_(at.position(columns_)), slopes_(at.gradient(columns_)),
      diagonal_(columns_.size()) {}

void Quadratic::solveIntercept(double total, Vector means) {
    total_ = total;
    means_ = std::move(means);
    slopes_ -= at_.gradient[f_.x.columns] * means_;
}

double Quadratic::sweep(bool zerosToo) {
    double largest = 0;
    for (std::size_t k = 0; k < columns_.size(); ++k) {
        if ((weights_[k] == 0 && !zerosToo) || !(diagonal_[k] > 0))
            continue;
        f_.poll();
        const double best = softThreshold(weights_[k] - slope(k) / diagonal_[k], f_.l1[columns_[k]] / diagonal_[k]);
        if (const double change = best - std::exchange(weights_[k], best); change != 0) {
            moved(k, change);
            largest = std::max(largest, std::abs(change) * diagonal_[k]);
        }
    }
    return largest;
}

bool Quadratic::descend(int sweeps, double tolerance) {
    // Zeros mostly stay zeros, so they are visited only now and then.
    bool zerosToo = true;
    for (int done = 1; done <= sweeps; ++done) {
        const bool still = sweep(zerosToo) <= tolerance;
        if (still && zerosToo)
            return true;
        zerosToo = still || !f_.hasL1 || done % 8 == 0;
    }
    return false;
}

Vector Quadratic::target() const {
    Vector target = at_.position;
    target(columns_) = weights_;
    target[f_.x.columns] -= at_.gradient[f_.x.columns] / total_ + means_.dot(weights_ - at_.position(columns_));
    return target;
}

MatrixQuadratic::MatrixQuadratic(const Objective& f, const Iterate& at, ColumnList columns, Moments hessian)
    : Quadratic(f, at, std::move(columns)), matrix_(std::move(hessian.matrix)) {
    solveIntercept(hessian.total, std::move(hessian.means));
    matrix_.mirror(f.poll);
    diagonal_ = matrix_.cells().diagonal();
}

void MatrixQuadratic::moved(std::size_t k, double change) {
    slopes_ += change * matrix_.cells().row(k).transpose();
}

void MatrixQuadratic::minimise(double tolerance) {
    for (int round = 0; round < 10 && !descend(30, tolerance); ++round)
        for (int zeroed = 0; zeroed < 10 && !solveNonZeros();)
            ++zeroed;
}

/// Moves the weights that are not zero towards their best values. Returns false if one reached zero on the way.
bool MatrixQuadratic::solveNonZeros() {
    ColumnList free;
    for (std::size_t k = 0; k < columns_.size(); ++k)
        if (weights_[k] != 0)
            free.push_back(k);
    SquareMatrix part(free.size(), f_.poll);
    for (std::size_t i = 0; i < free.size(); ++i) {
        f_.poll();
        part.cells().row(i) = matrix_.cells().row(free[i])(free);
    }
    const Eigen::ArrayXd weights = weights_(free);
    const Vector l1 = f_.l1(columns_);
    const Eigen::ArrayXd step =
        Cholesky(std::move(part), f_.poll).solve(-(slopes_ + l1.cwiseProduct(weights_.cwiseSign()))(free));

    const Eigen::ArrayXd lengthsToZero = (step * weights < 0).select(-weights / step, HUGE_VAL);
    const double length = free.empty() ? 1 : std::min(1.0, lengthsToZero.minCoeff());
    const Eigen::ArrayXd changes = (lengthsToZero == length).select(-weights, length * step);
    weights_(free) = weights + changes;
    for (std::size_t i = 0; i < free.size(); ++i)
        moved(free[i], changes[i]);
    return length == 1;
}

CellsByColumn::CellsByColumn(const DesignMatrix& x, const Poll& poll) : starts(x.columns + 1, 0) {
    const auto forNonZeros = [&](const auto& use) {
        for (Row row = 0; row < x.rows; ++row) {
            poll();
            forEachCell(x, row, [&](std::size_t column, double cell) {
                if (cell != 0)
                    use(row, column, cell);
            });
        }
    };
    forNonZeros([&](Row, std::size_t column, double) { ++starts[column + 1]; });
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    rows.resize(starts.back());
    values.resize(starts.back());
    std::vector<std::size_t> next = starts;
    forNonZeros([&](Row row, std::size_t column, double cell) {
        rows[next[column]] = row;
        values[next[column]++] = static_cast<float>(cell);
    });
}

CellQuadratic::CellQuadratic(const Objective& f, const Iterate& at, ColumnList columns, const CellsByColumn& cells,
                             double damping)
    : Quadratic(f, at, std::move(columns)), cells_(cells), curvatures_(f.curvatures(at)), storedMeans_(columns_.size()),
      rowSlopes_(f.x.rows, 0.0) {
    for (double& curvature : curvatures_) {
        curvature = (curvature + damping) / static_cast<double>(f.x.rows);
        totalCurvature_ += curvature;
    }
    Vector means(columns_.size());
    for (std::size_t k = 0; k < columns_.size(); ++k) {
        f.poll();
        const std::size_t j = columns_[k];
        double sum = 0, squares = 0;
        for (std::size_t i = cells.starts[j]; i < cells.starts[j + 1]; ++i) {
            const double weighted = curvatures_[cells.rows[i]] * cells.values[i];
            sum += weighted;
            squares += weighted * cells.values[i];
        }
        const double scale = f.basis.scales[j];
        storedMeans_[k] = sum / totalCurvature_;
        means[k] = (storedMeans_[k] - f.basis.centres[j]) * scale;
        diagonal_[k] = (squares - sum * storedMeans_[k]) * scale * scale + f.l2[j];
    }
    solveIntercept(totalCurvature_, std::move(means));
}

double CellQuadratic::slope(std::size_t k) const {
    const std::size_t j = columns_[k];
    double sum = -storedMeans_[k] * totalSlope_;
    for (std::size_t i = cells_.starts[j]; i < cells_.starts[j + 1]; ++i)
        sum += rowSlopes_[cells_.rows[i]] * cells_.values[i];
    return slopes_[k] + sum * f_.basis.scales[j] + f_.l2[j] * (weights_[k] - at_.position[j]);
}

void CellQuadratic::moved(std::size_t k, double change) {
    const std::size_t j = columns_[k];
    const double factor = change * f_.basis.scales[j];
    for (std::size_t i = cells_.starts[j]; i < cells_.starts[j + 1]; ++i)
        rowSlopes_[cells_.rows[i]] += factor * curvatures_[cells_.rows[i]] * cells_.values[i];
    totalSlope_ += factor * storedMeans_[k] * totalCurvature_;
}

} // namespace cutpoint
