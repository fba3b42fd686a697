#include "core/families/linear/solvers/fit_linear.h"

#include "core/families/linear/solvers/hessian.h"
#include "core/families/linear/solvers/inverse_hessian.h"
#include "core/numeric/parallel.h"

#include <algorithm>

namespace cutpoint {

std::vector<double> covariance(const LinearModel& model, const DesignMatrix& x, const Job& job) {
    if (x.columns > maxPairedColumns)
        return {};
    const Poll poll = [&job] { job.checkpoint(); };
    const BinaryLabels anyLabels(x.rows);
    const Objective f(x, anyLabels, {}, Basis::standard(x, columnSpreads(x, anyLabels, poll), 0, 0), poll);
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
