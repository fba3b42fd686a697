#include "core/families/linear/overlap.h"

#include "core/families/linear/solvers/fit_linear.h"
#include "core/families/linear/solvers/separation.h"
#include "core/features/redundancy.h"
#include "core/numeric/moments.h"

namespace cutpoint {
namespace {

/// Newton's last steps point along a separating direction; failing that, the weights themselves do.
Rows rowsLeftBy(const LinearFit& fit, const DesignMatrix& x, BinaryLabelSpan y, const Poll& poll) {
    const std::size_t earlier = fit.history.size() - std::min<std::size_t>(fit.history.size(), 3);
    Rows left = rowsNotSeparated(x, y, fit.history.front().model, fit.model, 0, poll);
    if (!left.empty())
        left = rowsNotSeparated(x, y, fit.history[earlier].model, fit.model, 0.2, poll);
    return left.size() < x.rows ? left : rowsNotSeparated(x, y, fit.history.front().model, fit.model, 4, poll);
}

} // namespace

Overlap::Overlap(LabelledRows labelled, MatrixPtr matrix, LinearModel known)
    : rows(std::move(labelled)), terms(allColumns(*matrix)), x(std::move(matrix)), optimum(std::move(known)) {}

Overlap::Overlap(const Encoder& encoder, LabelledRows labelled, DesignMatrix matrix, const Job& job)
    : rows(std::move(labelled)), terms(allColumns(matrix)), x(std::make_shared<DesignMatrix>(std::move(matrix))) {
    const Poll poll = [&job] { job.checkpoint(); };
    while (true) {
        const BinaryLabelSpan y = rows.classes.binary();
        Rows left = rowsNotSeparatedByAColumn(*x, y, poll);
        if (left.size() == x->rows) {
            LinearFit fit = fitLinear(*x, y, {}, {}, Random(0), job);
            if (fit.termination == Termination::Converged)
                optimum = fit.model;
            if (fit.termination == Termination::Separated)
                left = rowsLeftBy(fit, *x, y, poll);
        }
        if (left.size() == x->rows)
            return;
        rows = rows.at(left);
        if (isEmpty())
            return;
        encodeAgain(encoder, job);
    }
}

bool Overlap::determines(const Vector& contrast) const {
    constexpr double rounding = 1e-6;
    return !isEmpty() && (free_.size() == 0 || (free_.transpose() * contrast).lpNorm<Eigen::Infinity>() <
                                                   rounding * contrast.lpNorm<Eigen::Infinity>());
}

void Overlap::encodeAgain(const Encoder& encoder, const Job& job) {
    x.reset();
    NullSpace null = nullSpaceOf(encoder.encode(*rows.table, rows.rows, job), [&job] { job.checkpoint(); });
    free_ = std::move(null.directions);
    terms = allBut(null.redundant, encoder.terms.size());
    x = std::make_shared<DesignMatrix>(encoder.keeping(terms).encode(*rows.table, rows.rows, job));
}

} // namespace cutpoint
