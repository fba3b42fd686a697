#include "core/families/linear/exact_fit.h"

#include "core/data/clusters.h"
#include "core/families/linear/solvers/fit_linear.h"
#include "core/families/linear/term_contrasts.h"
#include "core/metrics/clustered_error.h"
#include "core/metrics/distributions.h"
#include "core/metrics/score_scale.h"
#include "core/numeric/orthogonal_columns.h"
#include "core/numeric/parallel.h"

#include <algorithm>

namespace cutpoint {
namespace {

std::vector<double> unitsOf(const Encoder& encoder, const OddsSample& sample) {
    std::vector<double> units(encoder.inputs.size());
    std::ranges::transform(encoder.inputs, units.begin(), [&](const Input& input) { return sample.unitOf(input); });
    return units;
}

} // namespace

Overlap OddsSample::optimum(const Encoder& encoder, DesignMatrix x) const {
    if (!firth)
        return {encoder, rows, std::move(x), job};
    const LinearFit fit = fitLinear(x, rows.classes.binary(), {.firth = true}, {}, Random(0), job);
    Overlap all(rows, std::make_shared<DesignMatrix>(std::move(x)), fit.model);
    if (fit.termination != Termination::Converged)
        all.optimum.reset();
    return all;
}

std::optional<double> OddsSample::fewDegrees(std::size_t contrasts) const {
    constexpr double enough = 29;
    const double degrees = clusterDegrees(effectiveClusters) + 1 - static_cast<double>(contrasts);
    if (errors != Errors::Clustered || degrees >= enough)
        return std::nullopt;
    return std::max(0.0, degrees);
}

ExactFit::ExactFit(std::shared_ptr<const OddsSample> rows, Encoder terms, Overlap optimum)
    : sample(std::move(rows)), encoder(std::move(terms)),
      coefficients(termContrasts(encoder, unitsOf(encoder, *sample))), overlap_(std::move(optimum)) {
    if (!overlap_.optimum)
        return;
    if (!overlap_.x->exact.empty()) {
        // Nearly redundant columns are restated as columns that floats can hold.
        const OrthogonalColumns columns(*overlap_.x, sample->job);
        overlap_.optimum = columns.fitting(margins(*overlap_.optimum, *overlap_.x));
        overlap_.x = std::make_shared<DesignMatrix>(columns.matrix());
        toOriginal_ = columns.toOriginal();
    }
    likelihood_.emplace(*overlap_.x, overlap_.rows.classes.binary(), *overlap_.optimum, sample->job);
    if (sample->errors != Errors::Clustered || !isRegular())
        return;
    if (overlap_.x->rows == sample->rows.rows.size())
        likelihood_->cluster(sample->clusters, sample->clusterCorrection());
    else
        likelihood_->cluster(positionsByGroup(overlap_.rows), sample->clusterCorrection());
}

std::vector<Estimate> ExactFit::estimates(const Contrasts& contrasts, bool profile) const {
    const Contrasts own = fitted(contrasts);
    const Vector values = own * parametersOf(*overlap_.optimum);
    const Vector errors = likelihood_->standardErrors(own);
    std::vector<Estimate> found(contrasts.rows());
    parallelFor(found.size(), [&](std::size_t k) {
        found[k] = {.logOdds = values[k], .standardError = errors[k]};
        if (std::isfinite(errors[k]) && errors[k] > 0 && overlap_.determines(contrasts.row(k)))
            found[k].odds = profile && sample->errors == Errors::Profile
                                ? likelihood_->profile(own.row(k), errors[k])
                                : waldOddsRatio(values[k], errors[k], sample->fewDegrees());
    });
    return found;
}

std::optional<ChiSquaredTest> ExactFit::waldTest(const Contrasts& contrasts) const {
    for (const auto& contrast : contrasts.rowwise())
        if (!overlap_.determines(contrast))
            return std::nullopt;
    const std::optional<double> degrees = sample->fewDegrees(contrasts.rows());
    if (degrees == 0) // too few groups for so many contrasts
        return std::nullopt;
    const Contrasts own = fitted(contrasts.rowwise().normalized());
    const Cholesky factor = choleskyOf(likelihood_->covariance(own), sample->poll());
    if (!factor.dropped().empty())
        return std::nullopt;
    ChiSquaredTest test =
        ChiSquaredTest::of(factor.squaredLengths(own * parametersOf(*overlap_.optimum))[0], contrasts.rows());
    // From few clusters the statistic is Hotelling's T², a multiple of F.
    if (degrees) {
        const auto tested = static_cast<double>(test.degrees);
        test.p = fTestP(test.statistic * *degrees / (tested * (*degrees + tested - 1)), tested, *degrees);
    }
    return test;
}

std::optional<ChiSquaredTest> ExactFit::penalisedRatioTest(const Contrasts& contrasts) const {
    const std::optional<double> statistic = likelihood_->penalisedRatio(fitted(contrasts.rowwise().normalized()));
    return statistic ? std::optional(ChiSquaredTest::of(*statistic, contrasts.rows())) : std::nullopt;
}

Buffer<double> ExactFit::probabilities() const {
    const LabelledRows& rows = sample->rows;
    const Scores logOdds = margins(*overlap_.optimum, *overlap_.x);
    Buffer<double> values(rows.rows.size());
    // A separated row is fitted perfectly.
    for (std::size_t position = 0, next = 0; position < values.size(); ++position)
        values[position] = next < logOdds.size() && overlap_.rows.rows[next] == rows.rows[position]
                               ? shownScore(ScoreScale::LogOdds, logOdds[next++])
                               : rows.classes[position];
    return values;
}

Contrasts ExactFit::fitted(const Contrasts& contrasts) const {
    std::vector<std::size_t> parameters = overlap_.terms;
    parameters.push_back(encoder.terms.size());
    const Contrasts kept = contrasts(Eigen::all, parameters);
    return toOriginal_.size() == 0 ? kept : Contrasts(kept * toOriginal_);
}

Cholesky choleskyOf(const Eigen::MatrixXd& matrix, const Poll& poll) {
    SquareMatrix square(matrix.rows(), poll);
    square.cells().triangularView<Eigen::Upper>() = matrix;
    return {std::move(square), poll};
}

} // namespace cutpoint
