#pragma once

#include "core/metrics/confusion.h"

// What acting on a confusion matrix is worth. Each number is empty where its denominator is zero.

namespace cutpoint {

struct Decision;

/// The mean cost of a row: in the sample or, with a `prevalence`, where positives are that common.
std::optional<double> expectedCost(const Confusion& counts, double fpCost, double fnCost,
                                   std::optional<double> prevalence = {});

struct TotalCosts {
    double model = 0;
    double flaggingAll = 0;
    double flaggingNone = 0;
};
/// Of as many rows as were counted, at the decision's costs and prevalence.
std::optional<TotalCosts> totalCosts(const Confusion& counts, const Decision& decision);

/// Vickers and Elkin (2006): true positives per row, less false ones weighted by the odds of `probability`.
std::optional<double> netBenefit(const Confusion& counts, double probability);
/// The net benefit of calling every one of the same rows positive.
std::optional<double> netBenefitOfAll(const Confusion& counts, double probability);

/// The share of rows called positive. The gain curve is recall against this.
std::optional<double> shareCalled(const Confusion& counts);
/// Precision as a multiple of the share of positive rows.
std::optional<double> lift(const Confusion& counts);

/// The precision that the same recall and false positive rate give where positives are this common.
std::optional<double> precisionAt(const Confusion& counts, double prevalence);

} // namespace cutpoint
