#include "core/numeric/linear_model.h"

#include "core/numeric/feature_sum.h"
#include "core/numeric/row_kernels.h"
#include "core/numeric/row_pass.h"

#include <numeric>

namespace cutpoint {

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

} // namespace cutpoint
