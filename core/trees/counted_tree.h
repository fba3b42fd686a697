#pragma once

#include "core/base/buffer.h"
#include "core/trees/tree.h"

#include <algorithm>

namespace cutpoint {

enum class Impurity { Gini, Entropy };

/// A tree that knows the training rows of each class in every node, so that it can be cut back to any of them.
struct CountedTree {
    Tree shape; ///< its leaves have no outputs
    Impurity impurity = Impurity::Gini;
    std::vector<double> classWeights; ///< what a row of each class counts for
    std::vector<Row> counts;          ///< by node, then class

    std::span<const Row> countsOf(std::size_t node) const {
        return std::span(counts).subspan(node * classWeights.size(), classWeights.size());
    }
    int depth() const { return std::ranges::max(shape.depths()); }
    /// The weight of each class in a node.
    std::vector<double> weightsOf(std::size_t node) const;
    /// Each node's impurity (for entropy, in bits) times its share of the root's weight.
    std::vector<double> costs() const;
    /// Each column's share of the fall in impurity. Only a column that no split uses has none.
    std::vector<double> importances(std::size_t columns) const;

    /// Without all that lies below the nodes marked as leaves.
    CountedTree cutBack(const std::vector<bool>& isLeaf) const;
    CountedTree toDepth(int depth) const;
    /// Cost-complexity pruning: the smallest subtree with the least sum of its leaves' `costs`, each plus `leafCost`.
    CountedTree pruned(double leafCost) const;
    /// Each leaf answers with its classes' shares.
    Tree withShares() const;
};

} // namespace cutpoint
