#pragma once

#include "core/base/classes.h"
#include "core/base/job.h"
#include "core/model/model.h"
#include "core/numeric/design_matrix.h"
#include "core/trees/gradient_growth.h"

#include <memory>

namespace cutpoint {

/// One tree for each output.
using BoostingRound = std::vector<GradientTree>;

/// Cheap to copy; its first n rounds are the model as it was after n. A margin is its start plus a leaf from each
/// round.
struct BoostedTrees {
    std::vector<double> start; ///< for each output
    std::vector<std::shared_ptr<const BoostingRound>> rounds;

    int classCount() const { return std::max(2, static_cast<int>(start.size())); }
    /// Each class's log-odds against the rest after each of the rising numbers of rounds.
    std::vector<ScoreMatrix> stagedScores(const DesignMatrix& x, std::span<const int> roundCounts,
                                          const Job& job) const;
    /// The same, going on from `kept`. It leaves them at the last count or, if none is given, at the last round.
    std::vector<ScoreMatrix> resumedScores(const DesignMatrix& x, std::span<const int> roundCounts, RunningSums& kept,
                                           const Job& job) const;
    /// Each column's share of the gain of all splits.
    std::vector<double> importances(std::size_t columns) const;
};

} // namespace cutpoint
