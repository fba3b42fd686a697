#pragma once

#include "core/families/forest/forest_split.h"

#include <optional>

namespace cutpoint {

struct Tree {
    struct Node {
        float value = 0;          ///< a row whose cell is above it goes right; in a leaf, the positive share
        std::uint32_t column = 0; ///< 0 in a leaf
        std::uint32_t left = 0;   ///< later in the list, with the right child next to it; 0 in a leaf
    };
    std::vector<Node> nodes;
    std::vector<bool> saw; ///< by training row
};

/// What all the trees of a forest are grown from.
struct TreeTraining {
    std::vector<BinnedColumn> columns;
    const SparseRows* sparseRows = nullptr; ///< the matrix, if it is sparse
    BinaryLabelSpan labels;
    DrawWeights weights;
    std::size_t maxDepth = 0;
    std::size_t minLeaf = 1;
    std::size_t maxFeatures = 1;
};

struct GrownTree {
    Tree tree;
    std::vector<double> gains; ///< by column, the weighted fall in impurity
};

/// Breiman (2001), with Gini impurity. Empty if the job is stopped first.
std::optional<GrownTree> growTree(const TreeTraining& training, Random random, const Job& job);

} // namespace cutpoint
