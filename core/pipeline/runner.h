#pragma once

#include "core/pipeline/pipeline.h"
#include "core/pipeline/prepared.h"

namespace cutpoint {

/// One run, from prepared data to its result, with the seconds of these two stages. `recipe` is the user's, and `used`
/// the same as it is in force.
Run fitAndEvaluate(std::shared_ptr<const Prepared> prepared, const Recipe& recipe, const Recipe& used, const Job& job,
                   const Observer& observer, bool hasGoal);

} // namespace cutpoint
