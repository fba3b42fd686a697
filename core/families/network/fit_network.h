#pragma once

#include "core/base/classes.h"
#include "core/data/splitter.h"
#include "core/families/network/network.h"
#include "core/model/penalty.h"
#include "core/optimise/solver_run.h"

namespace cutpoint {

using NetworkFit = SolverRun<NetworkPtr>;

struct NetworkSettings {
    Architecture shape;
    Penalty penalty;
    ClassWeight classWeight = ClassWeight::None;
    SolverSettings solver;
    /// If there are any, training ends at the epoch where networks trained on these folds did best on their held-out
    /// rows.
    Splits earlyStoppingFolds;
};

/// Trains on all rows. `job.stop()` ends it early with the network so far.
NetworkFit fitNetwork(const DesignMatrix& x, const ClassIds& y, const NetworkSettings& settings, Random random,
                      const Job& job, const SolverHooks<NetworkPtr>& hooks = {});

} // namespace cutpoint
