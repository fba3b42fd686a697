#pragma once

#include "core/families/linear/inference.h"
#include "core/families/linear/overlap.h"
#include "core/numeric/cholesky.h"

namespace cutpoint {

/// What all the fits behind one table of odds ratios share.
struct OddsSample {
    LabelledRows rows;
    Clusters clusters;
    double effectiveClusters = 0; ///< for clustered errors
    bool firth = false;
    Errors errors = Errors::Wald;
    std::map<QString, double> units; ///< by column, as the table spells it
    const Job& job;

    Poll poll() const {
        return [this] { job.checkpoint(); };
    }
    double unitOf(const Input& input) const { return units.contains(input.column) ? units.at(input.column) : 1; }
    /// What the variance of a sandwich estimate is multiplied by.
    double clusterCorrection() const { return static_cast<double>(clusters.size()) / (clusters.size() - 1.0); }
    /// The degrees of freedom that the effective clusters leave for a test of some contrasts, if they are too few for
    /// the normal and chi-squared distributions. They may be 0.
    std::optional<double> fewDegrees(std::size_t contrasts = 1) const;
    /// The unpenalised or Firth optimum of an encoder's terms. `x` is their matrix, and has no redundant column.
    Overlap optimum(const Encoder& encoder, DesignMatrix x) const;
    Overlap optimum(const Encoder& encoder) const {
        return optimum(encoder, encoder.encode(*rows.table, rows.rows, job));
    }
};

/// An optimum with its covariance. Contrasts are of the weights of the encoder's scaled terms, and the intercept.
class ExactFit {
public:
    ExactFit(std::shared_ptr<const OddsSample> rows, Encoder terms, Overlap optimum);
    Q_DISABLE_COPY_MOVE(ExactFit)

    /// False if there is no optimum or its information is singular. Nothing below may be called then.
    bool isRegular() const { return likelihood_ && likelihood_->isRegular(); }

    const Likelihood& likelihood() const { return *likelihood_; }
    /// One for each row, without a name. `profile` is heeded only where the sample's errors are by profile likelihood.
    std::vector<Estimate> estimates(const Contrasts& contrasts, bool profile = true) const;
    /// Wald's test of all the contrasts being 0. Empty if one has no estimate, or their covariance is singular.
    std::optional<ChiSquaredTest> waldTest(const Contrasts& contrasts) const;
    /// The likelihood-ratio test of the same, for Firth's estimate.
    std::optional<ChiSquaredTest> penalisedRatioTest(const Contrasts& contrasts) const;
    /// For each of the sample's rows.
    Buffer<double> probabilities() const;

    const std::shared_ptr<const OddsSample> sample;
    const Encoder encoder;
    const Contrasts coefficients; ///< see `termContrasts`

    const Overlap& overlap() const { return overlap_; }

private:
    /// As contrasts of the columns that were fitted.
    Contrasts fitted(const Contrasts& contrasts) const;

    Overlap overlap_;
    Eigen::MatrixXd toOriginal_; ///< empty unless nearly redundant columns were made orthogonal
    std::optional<Likelihood> likelihood_;
};

/// Of a symmetric matrix.
Cholesky choleskyOf(const Eigen::MatrixXd& matrix, const Poll& poll);

} // namespace cutpoint
