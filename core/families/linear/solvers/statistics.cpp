#include "core/families/linear/solvers/fit_linear.h"

#include "core/families/linear/solvers/hessian.h"
#include "core/families/linear/solvers/inverse_hessian.h"
#include "core/numeric/parallel.h"

#include <algorithm>

namespace cutpoint {
namespace {

/// The columns that those before them explain, in every `stride`th row.
std::vector<std::size_t> explainedColumns(const DesignMatrix& x, const Basis& basis, std::size_t stride,
                                          const Poll& poll) {
    WeightedRows rows;
    for (std::size_t row = 0; row < x.rows; row += stride)
        rows.push_back({static_cast<Row>(row), 1});
    Moments moments = momentsOf(x, rows, allColumns(x), basis.centres, basis.scales, poll);
    const Vector noise = cellNoise(moments, basis.centres, basis.scales);
    return Cholesky(std::move(moments.matrix), poll, noise).dropped();
}

Basis standardBasis(const DesignMatrix& x, BinaryLabelSpan y, const Poll& poll) {
    return Basis::standard(x, columnSpreads(x, y, poll), 0, 0);
}

} // namespace

std::vector<std::size_t> redundantColumns(const DesignMatrix& x, const Job& job) {
    if (x.columns > maxPairedColumns)
        return {};
    const Poll poll = [&job] { job.checkpoint(); };
    const Basis basis = standardBasis(x, BinaryLabels(x.rows), poll);
    // Columns that are independent in some of the rows are independent.
    const std::size_t stride = x.rows / (10 * x.columns + 1000);
    if (stride > 4 && explainedColumns(x, basis, stride, poll).empty())
        return {};
    return explainedColumns(x, basis, 1, poll);
}

std::vector<double> covariance(const LinearModel& model, const DesignMatrix& x, const Job& job) {
    if (x.columns > maxPairedColumns)
        return {};
    const Poll poll = [&job] { job.checkpoint(); };
    const BinaryLabels anyLabels(x.rows);
    const Objective f(x, anyLabels, {}, standardBasis(x, anyLabels, poll), poll);
    const Basis& basis = f.basis;
    const WeightedRows rows = meanWeights(f.curvatures({.margins = margins(model, x)}));
    const InverseHessian inverse(momentsOf(x, rows, allColumns(x), basis.centres, basis.scales, poll), allColumns(x),
                                 x.columns, poll);
    if (rows.empty() || inverse.rank() < x.columns)
        return {};

    const std::size_t size = x.columns + 1;
    std::vector<double> matrix(size * size);
    parallelFor(size, [&](std::size_t term) {
        poll();
        // How this weight, or the intercept, depends on the coordinates.
        Vector values = paddedZeros(x.columns);
        if (term == x.columns)
            values = -basis.shifts.cwiseQuotient(basis.units);
        values[term] = 1 / basis.units[term];
        values = inverse.solve(values) / static_cast<double>(x.rows);
        std::ranges::copy(basis.weightsAt(values), &matrix[term * size]);
        matrix[term * size + x.columns] = basis.interceptAt(values);
    });
    return matrix;
}

} // namespace cutpoint
