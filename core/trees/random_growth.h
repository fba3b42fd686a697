#pragma once

#include "core/base/classes.h"
#include "core/base/random.h"
#include "core/trees/bins.h"
#include "core/trees/growth.h"
#include "core/trees/leaf_finder.h"

#include <optional>

namespace cutpoint {

/// What all the trees of a forest are grown from.
struct RandomGrowth {
    std::vector<BinnedColumn> columns;
    const SparseRows* sparseRows = nullptr; ///< the matrix, if it is sparse
    const ClassIds* classes = nullptr;
    std::vector<double> classWeights; ///< what one draw of a row of each class counts for
    TreeLimits limits;
    std::size_t maxFeatures = 1;
};

struct RandomTree {
    Tree tree;
    std::vector<double> gains; ///< by column, the weighted fall in impurity
    /// The leaf of each row that has no draws. Finding it during growth is cheap, since each column is then in the
    /// cache.
    std::vector<RowAtNode> undrawn;
};

/// Grows a tree depth first. Each split is the best by Gini impurity among a random choice of the columns (Breiman,
/// 2001). `draws` says how often each row counts. Empty if the job is stopped first.
std::optional<RandomTree> growRandomTree(const RandomGrowth& growth, std::span<const std::uint16_t> draws,
                                         Random random, const Job& job);

} // namespace cutpoint
