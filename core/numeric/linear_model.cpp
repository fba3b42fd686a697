#include "core/numeric/linear_model.h"

#include "core/numeric/feature_sum.h"
#include "core/numeric/moments.h"
#include "core/numeric/row_kernels.h"

#include <numeric>

namespace cutpoint {
namespace {

DesignMatrix everyNthRow(const DesignMatrix& x, std::size_t stride) {
    DesignMatrix sample{
        .rows = (x.rows + stride - 1) / stride, .columns = x.columns, .offsets = x.offsets, .scales = x.scales};
    std::visit(
        [&]<class Storage>(const Storage& all) {
            if constexpr (std::is_same_v<Storage, SparseRows>) {
                SparseRows some{{0}};
                for (std::size_t row = 0; row < x.rows; row += stride) {
                    forEachCell(x, row, [&](std::size_t column, double cell) {
                        some.columns.push_back(static_cast<std::uint32_t>(column));
                        some.values.push_back(static_cast<float>(cell));
                    });
                    some.starts.push_back(some.values.size());
                }
                sample.storage = std::move(some);
            } else {
                Storage some(sample.rows, x.columns);
                for (std::size_t row = 0; row < sample.rows; ++row)
                    std::copy_n(all.row(row * stride), x.columns, some.row(row));
                sample.storage = std::move(some);
            }
        },
        x.storage);
    return sample;
}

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
