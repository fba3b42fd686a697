#pragma once

#include "core/pipeline/run.h"

namespace cutpoint {

struct Verdict {
    double threshold = 0; ///< a shown score
    /// For a rule, what it achieved and at what price ("Recall falls to 66%"), and on which rows it was chosen.
    QString explanation;
    std::optional<Warning> warning; ///< the target cannot be reached
};

/// Quick. A rule needs `run.tuning`; until that is there, the default threshold stands.
Verdict decide(const Run& run, const Decision& decision);

} // namespace cutpoint
