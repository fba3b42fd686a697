#pragma once

#include "core/data/dataset.h"
#include "core/metrics/uncertainty.h"
#include "core/model/file_units.h"
#include "core/model/fit.h"

namespace cutpoint {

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

/// For a `LinearClassifier`. Standard errors take a pass over the training rows.
Coefficients coefficients(const Fit& fit, const Dataset& data, const Job& job);

} // namespace cutpoint
