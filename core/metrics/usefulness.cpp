#include "core/metrics/usefulness.h"

#include "core/experiment/experiment.h"

#include <cmath>

namespace cutpoint {
namespace {

/// The shares of a population that fall in each cell, at the same recall and false positive rate.
struct Population {
    double tp, fp, fn;
};

std::optional<Population> populationAt(const Confusion& counts, double prevalence) {
    const std::optional<double> recall = valueOf(Metric::Recall, counts);
    const std::optional<double> fpr = valueOf(Metric::Fpr, counts);
    if (!recall || !fpr)
        return {};
    return Population{*recall * prevalence, *fpr * (1 - prevalence), (1 - *recall) * prevalence};
}

} // namespace

std::optional<double> expectedCost(const Confusion& counts, double fpCost, double fnCost,
                                   std::optional<double> prevalence) {
    if (!prevalence)
        return ratio(counts.fp * fpCost + counts.fn * fnCost, counts.total());
    const std::optional<Population> shares = populationAt(counts, *prevalence);
    return shares ? std::optional(shares->fp * fpCost + shares->fn * fnCost) : std::nullopt;
}

std::optional<TotalCosts> totalCosts(const Confusion& counts, const Decision& decision) {
    const auto total = [&](const Confusion& calls) {
        if (!decision.prevalence)
            return calls.fp * decision.fpCost + calls.fn * decision.fnCost;
        return expectedCost(calls, decision.fpCost, decision.fnCost, decision.prevalence).value_or(NAN) * calls.total();
    };
    if (counts.total() == 0 || std::isnan(total(counts)))
        return {};
    return TotalCosts{total(counts), total({.tp = counts.positives(), .fp = counts.negatives()}),
                      total({.fn = counts.positives(), .tn = counts.negatives()})};
}

std::optional<double> netBenefit(const Confusion& counts, double probability) {
    return ratio(counts.tp * (1 - probability) - counts.fp * probability, counts.total() * (1 - probability));
}

std::optional<double> netBenefitOfAll(const Confusion& counts, double probability) {
    return netBenefit({.tp = counts.positives(), .fp = counts.negatives()}, probability);
}

std::optional<double> shareCalled(const Confusion& counts) {
    return ratio(counts.called(), counts.total());
}

std::optional<double> lift(const Confusion& counts) {
    return ratio(static_cast<double>(counts.tp) * counts.total(),
                 static_cast<double>(counts.called()) * counts.positives());
}

std::optional<double> precisionAt(const Confusion& counts, double prevalence) {
    const std::optional<Population> shares = populationAt(counts, prevalence);
    return shares ? ratio(shares->tp, shares->tp + shares->fp) : std::nullopt;
}

} // namespace cutpoint
