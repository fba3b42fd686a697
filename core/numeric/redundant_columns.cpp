#include "core/numeric/redundant_columns.h"

#include "core/base/index_range.h"
#include "core/numeric/basis.h"
#include "core/numeric/moments.h"
#include "core/numeric/row_pass.h"

namespace cutpoint {
namespace {

/// The columns that those before them explain.
std::vector<std::size_t> explainedColumns(const DesignMatrix& x, double margin, const Poll& poll) {
    const Basis basis = Basis::standard(x, columnSpreads(x, BinaryLabels(x.rows), poll), 0, 0);
    const WeightedRows rows = equallyWeighted(indexRange(x.rows));
    Moments moments = momentsOf(x, rows, allColumns(x), basis.centres, basis.scales, poll);
    const Vector noise = margin * margin * cellNoise(moments, basis.centres, basis.scales);
    return Cholesky(std::move(moments.matrix), poll, noise).dropped();
}

} // namespace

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
