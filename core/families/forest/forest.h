#pragma once

#include "core/base/classes.h"
#include "core/base/random.h"
#include "core/model/model.h"
#include "core/numeric/design_matrix.h"
#include "core/trees/growth.h"
#include "core/trees/tree.h"

#include <functional>
#include <memory>
#include <optional>

namespace cutpoint {

struct ForestSettings {
    std::vector<double> classWeights; ///< what a row of each class counts for
    int trees = 100;
    TreeLimits limits;
    std::optional<int> maxFeatures;
};

struct BaggedTree {
    Tree tree;
    std::vector<std::uint8_t> bag; ///< a bit for each training row; empty once saved and loaded

    bool saw(std::size_t row) const { return bag[row / 8] >> row % 8 & 1; }
};

/// Cheap to copy; its first n trees are the forest as it was after n.
struct Forest {
    std::vector<std::shared_ptr<const BaggedTree>> trees;
    /// The classes' weighted shares of the rows, as a leaf holds them: the scores of a row on which no tree votes.
    std::vector<double> prior = {0.5};

    int classCount() const { return std::max(2, static_cast<int>(prior.size())); }
};

/// The mean of the class shares in each row's leaves.
ScoreMatrix votes(const Forest& forest, const DesignMatrix& x, const Job& job);

/// The scores after each of the rising `treeCounts`, in one walk through the trees. If `trainingRows` says which row
/// of the training matrix each row of `x` was, only trees that did not see a row vote on it.
std::vector<ScoreMatrix> stagedVotes(const Forest& forest, const DesignMatrix& x, std::span<const int> treeCounts,
                                     RowSpan trainingRows, const Job& job);
/// The same, going on from `kept`. It leaves them at the last count or, if none is given, at the last tree.
std::vector<ScoreMatrix> resumedVotes(const Forest& forest, const DesignMatrix& x, std::span<const int> treeCounts,
                                      RowSpan trainingRows, RunningSums& kept, const Job& job);

struct ForestFit {
    Forest forest;
    std::vector<double> seconds;     ///< of growing, until there was one tree, two, and so on
    ScoreMatrix outOfBag;            ///< for each training row
    std::vector<double> importances; ///< each column's share of the decrease in impurity
    bool stopped = false;
};

/// Breiman (2001). `onGrowth` is called on the calling thread with each further tree, before the out-of-bag scores and
/// importances are known; it may block. `job.stop()` keeps the trees that are complete or, if `onGrowth`
/// has seen any, those.
ForestFit fitForest(const DesignMatrix& x, const ClassIds& classes, const ForestSettings& settings, Random random,
                    const Job& job, const std::function<void(const ForestFit&)>& onGrowth = {});

} // namespace cutpoint
