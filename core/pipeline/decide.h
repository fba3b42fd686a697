#pragma once

#include "core/pipeline/run.h"

namespace cutpoint {

struct Verdict {
    Threshold threshold;
    /// For a rule, what it achieved and at what price ("Recall falls to 66%"), and on which rows it was chosen.
    QString explanation;
    std::optional<Warning> warning; ///< the target cannot be reached
    /// If a rule chose among the very rows that are reported: their counts with each fold judged at the threshold that
    /// the other folds chose.
    std::optional<Confusion> expected;
};

/// A run of many classes must have the decision's rule: see `withRuleOf`.
/// A rule needs `run.tuning`; until that is there, the default threshold stands.
Verdict decide(const Run& run, const Decision& decision);
/// The threshold alone, which is quicker.
Threshold thresholdFor(const Run& run, const Decision& decision);

} // namespace cutpoint
