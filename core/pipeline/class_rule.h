#pragma once

#include "core/pipeline/run.h"

namespace cutpoint {

/// How a decision calls a run's many classes. A setting that does not fit the run is passed over.
ClassRule classRule(const Run& run, const Decision& decision);

/// Says which setting of a decision does not fit a run: a class or a column that it lacks, or a confidence without
/// probabilities.
std::optional<Warning> decisionMisfit(const Run& run, const Decision& decision);

/// The same run with its rows called by a rule, and seen as the class in focus against the rest. It sorts the rows
/// again, but fits nothing. A run of two classes comes back as it is.
RunPtr withRule(const RunPtr& run, const ClassRule& rule);

inline RunPtr withRuleOf(const RunPtr& run, const Decision& decision) {
    return withRule(run, classRule(*run, decision));
}

} // namespace cutpoint
