#include "core/numeric/linear_model.h"

#include "core/numeric/feature_sum.h"
#include "core/numeric/moments.h"
#include "core/numeric/row_kernels.h"
#include "core/numeric/row_pass.h"

#include <numeric>

namespace cutpoint {
namespace {

/// The columns that those before them explain.
std::vector<std::size_t> explainedColumns(const DesignMatrix& x, double margin, const Poll& poll) {
    const Basis basis = Basis::standard(x, columnSpreads(x, BinaryLabels(x.rows), poll), 0, 0);
    WeightedRows rows(x.rows);
    for (Row row = 0; row < x.rows; ++row)
        rows[row] = {row, 1};
    Moments moments = momentsOf(x, rows, allColumns(x), basis.centres, basis.scales, poll);
    const Vector noise = margin * margin * cellNoise(moments, basis.centres, basis.scales);
    return Cholesky(std::move(moments.matrix), poll, noise).dropped();
}

} // namespace

Scores margins(const LinearModel& model, const DesignMatrix& x) {
    const Basis basis = Basis::plain(x);
    const Vector weights = basis.folded(basis.coordinatesOf(model.weights, model.intercept));
    Scores scores(x.rows);
    if (!x.exact.empty()) {
        for (std::size_t row = 0; row < x.rows; ++row)
            scores[row] = std::inner_product(weights.data(), weights.data() + x.columns, &x.exact[row * x.columns],
                                             weights[x.columns]);
        return scores;
    }
    RowPass(x, [] {}).run(
        [&](std::size_t, RowSpan chunk) { dotRows(x, chunk, weights.data(), weights[x.columns], &scores[chunk[0]]); });
    return scores;
}

std::vector<double> weightedRowSum(const DesignMatrix& x, std::span<const double> rowWeights) {
    const RowPass pass(x, [] {});
    FeatureSum sum(x, pass);
    pass.run([&](std::size_t part, RowSpan chunk) { sum.add(part, chunk, &rowWeights[chunk[0]]); });
    const Basis basis = Basis::plain(x);
    return basis.weightsAt(sum.times(1, basis));
}

std::vector<std::size_t> redundantColumns(const DesignMatrix& x, const Job& job, double margin) {
    if (x.columns > maxPairedColumns)
        return {};
    const Poll poll = [&job] { job.checkpoint(); };
    // Columns that are independent in some of the rows are independent.
    const std::size_t stride = x.rows / (10 * x.columns + 1000);
    if (stride > 4 && explainedColumns(everyNthRow(x, stride), margin, poll).empty())
        return {};
    return explainedColumns(x, margin, poll);
}

} // namespace cutpoint
