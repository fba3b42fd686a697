#pragma once

#include "core/metrics/clustered_counts.h"

#include <span>

// What the result of a diagnostic test says about one patient.

namespace cutpoint {

struct DiagnosticEstimate {
    double value = 0;
    Interval interval; ///< at 95%
};

/// A metric that has an interval. A likelihood ratio is infinite where only positive rows have that result.
std::optional<DiagnosticEstimate> diagnosticEstimate(Metric metric, const Confusion& counts,
                                                     const ClusteredCounts& clustered);

/// Precision or NPV where positives are this common, by Bayes' theorem. The interval is that of the likelihood ratio,
/// carried through the same formula: the logit interval of Mercaldo, Lau and Zhou (2007).
std::optional<DiagnosticEstimate> predictiveValueAt(Metric metric, const Confusion& counts,
                                                    const ClusteredCounts& clustered, double prevalence);

/// Holm's (1979) adjustment of several p-values, as R's `p.adjust`.
std::vector<double> holmAdjusted(std::span<const double> p);

} // namespace cutpoint
