#pragma once

#include "core/base/job.h"
#include "core/base/random.h"
#include "core/experiment/experiment.h"
#include "core/numeric/design_matrix.h"

#include <functional>
#include <memory>

namespace cutpoint {

struct Tree;

struct ForestSettings {
    ClassWeight classWeight = ClassWeight::None;
    int trees = 100;
    std::optional<int> maxDepth;
    int minLeaf = 1;
    std::optional<int> maxFeatures;
};

/// Cheap to copy; its first n trees are the forest as it was after n. Trees care only for order, so they cut a
/// matrix's cells as stored, without its offsets and scales: score matrices of the encoder that made the training one.
struct Forest {
    std::vector<std::shared_ptr<const Tree>> trees;
    double prior = 0.5; ///< the weighted share of positive rows: the score of a row on which no tree votes
};

/// The mean of the trees' positive shares.
Scores votes(const Forest& forest, const DesignMatrix& x, const Job& job);

/// The scores after each of the rising `treeCounts`, in one walk through the trees. If `trainingRows` says which row
/// of the training matrix each row of `x` was, only trees that did not see a row vote on it.
std::vector<Scores> stagedVotes(const Forest& forest, const DesignMatrix& x, std::span<const int> treeCounts,
                                RowSpan trainingRows, const Job& job);

struct ForestFit {
    Forest forest;
    Scores outOfBag;                 ///< for each training row
    std::vector<double> importances; ///< each column's share of the decrease in impurity
    bool stopped = false;
};

/// `onGrowth` is called on the calling thread with each further tree; it may block. `job.stop()` keeps the trees that
/// are complete.
ForestFit fitForest(const DesignMatrix& x, BinaryLabelSpan y, const ForestSettings& model, Random random,
                    const Job& job, const std::function<void(const Forest&)>& onGrowth = {});

} // namespace cutpoint
