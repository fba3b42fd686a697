#pragma once

#include "core/metrics/uncertainty.h"
#include "core/pipeline/run.h"

namespace cutpoint {

/// The weights of a linear fit, one for each term, such that the margin is the intercept plus their products with
/// the file's own numbers (or logarithms). If the encoder has products, they stay those of the scaled terms.
LinearModel inFileUnits(const Encoder& encoder, const LinearModel& model);
bool hasProducts(const Encoder& encoder);

struct Coefficient {
    QString term;
    double value = 0; ///< as `inFileUnits` gives it
    std::optional<double> standardError;
    std::optional<OddsRatio> odds; ///< with its interval and p-value
};

struct Coefficients {
    Coefficient intercept;
    std::vector<Coefficient> terms;
    QString whyNoErrors; ///< one sentence where standard errors and odds ratios are not valid, else empty
    std::optional<Remedy> remedy;
};

/// For a run of a linear model. Standard errors take a pass over the training rows.
Coefficients coefficients(const Run& run, const Job& job);

} // namespace cutpoint
