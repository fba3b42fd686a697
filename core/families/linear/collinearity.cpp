#include "core/families/linear/collinearity.h"

#include "core/base/index_range.h"
#include "core/numeric/moments.h"

#include <algorithm>

namespace cutpoint {
namespace {

Moments plainMoments(const DesignMatrix& x, const Poll& poll) {
    const WeightedRows rows = equallyWeighted(indexRange(x.rows));
    return momentsOf(x, rows, allColumns(x), asVector(x.offsets), asVector(x.scales), poll);
}

} // namespace

Collinearity::Collinearity(const ExactFit& fit) {
    if (fit.encoder.terms.size() > maxTermsForInference)
        return;
    const OddsSample& sample = *fit.sample;
    const bool matrixIsWhole = fit.overlap().x->rows == sample.rows.rows.size() && !fit.encoder.doubles;
    Moments moments = matrixIsWhole ? plainMoments(*fit.overlap().x, sample.poll())
                                    : plainMoments(fit.encoder.encode(*sample.rows.table, sample.rows.rows, sample.job),
                                                   sample.poll());
    covariance_ = moments.matrix.cells().selfadjointView<Eigen::Upper>();
    const Cholesky factor(std::move(moments.matrix), sample.poll());
    if (!factor.dropped().empty())
        return;
    Eigen::MatrixXd root = factor.inverseFactor();
    if (std::ranges::any_of(fit.encoder.terms, &Term::isProduct)) {
        // The scaled terms are the file's times this matrix, but for the scale of each, which changes no VIF.
        const auto contrasts = fit.coefficients.topLeftCorner(root.rows(), root.rows());
        const Eigen::MatrixXd mixture = contrasts.array().colwise() / contrasts.diagonal().array();
        Eigen::MatrixXd unmixed = Eigen::MatrixXd::Identity(root.rows(), root.rows());
        mixture.triangularView<Eigen::Upper>().solveInPlace(unmixed);
        covariance_ = unmixed.transpose() * covariance_ * unmixed;
        root = mixture * root;
    }
    inverse_ = root * root.transpose();
}

std::optional<double> Collinearity::vif(const std::vector<std::size_t>& terms) const {
    if (inverse_.size() == 0 || terms.empty())
        return std::nullopt;
    const Cholesky own = choleskyOf(covariance_(terms, terms), [] {});
    const Cholesky given = choleskyOf(inverse_(terms, terms), [] {});
    if (!own.dropped().empty() || !given.dropped().empty())
        return std::nullopt;
    return std::exp(own.logDeterminant() + given.logDeterminant());
}

} // namespace cutpoint
