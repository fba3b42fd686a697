#include "core/trees/counted_tree.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace cutpoint {

std::vector<double> CountedTree::weightsOf(std::size_t node) const {
    std::vector<double> weights(classWeights.size());
    std::ranges::transform(countsOf(node), classWeights, weights.begin(), std::multiplies());
    return weights;
}

std::vector<double> CountedTree::costs() const {
    const auto weightOf = [&](std::size_t node) {
        return std::inner_product(classWeights.begin(), classWeights.end(), countsOf(node).begin(), 0.0);
    };
    const double all = weightOf(0);
    std::vector<double> costs(shape.nodes.size());
    for (std::size_t node = 0; node < costs.size(); ++node) {
        const double weight = weightOf(node);
        for (std::size_t id = 0; id < classWeights.size(); ++id)
            if (const double share = countsOf(node)[id] * classWeights[id] / weight; share > 0)
                costs[node] += weight / all * share * (impurity == Impurity::Gini ? 1 - share : -std::log2(share));
    }
    return costs;
}

std::vector<double> CountedTree::importances(std::size_t columns) const {
    const std::vector<double> cost = costs();
    std::vector<double> gains(columns);
    for (std::size_t index = 0; index < cost.size(); ++index)
        if (const Tree::Node& node = shape.nodes[index]; !node.isLeaf())
            gains[node.column] += std::max(1e-15, cost[index] - cost[node.left] - cost[node.left + 1]);
    return sharesOf(std::move(gains));
}

CountedTree CountedTree::cutBack(const std::vector<bool>& isLeaf) const {
    CountedTree kept{{}, impurity, classWeights};
    std::vector<std::uint32_t> origins = {0};
    for (std::uint32_t index = 0; index < origins.size(); ++index) {
        const std::uint32_t origin = origins[index];
        const std::span<const Row> rows = countsOf(origin);
        kept.counts.insert(kept.counts.end(), rows.begin(), rows.end());
        if (const Tree::Node& node = shape.nodes[origin]; !node.isLeaf() && !isLeaf[origin]) {
            kept.shape.split(index, node.column, node.value);
            origins.insert(origins.end(), {node.left, node.left + 1});
        }
    }
    return kept;
}

CountedTree CountedTree::toDepth(int depth) const {
    std::vector<bool> isLeaf;
    for (const int each : shape.depths())
        isLeaf.push_back(each >= depth);
    return cutBack(isLeaf);
}

CountedTree CountedTree::pruned(double leafCost) const {
    std::vector<double> least = costs();
    std::vector<bool> isLeaf(least.size());
    for (std::size_t index = least.size(); index-- > 0;) {
        const Tree::Node& node = shape.nodes[index];
        least[index] += leafCost;
        isLeaf[index] = node.isLeaf() || least[index] <= least[node.left] + least[node.left + 1];
        if (!isLeaf[index])
            least[index] = least[node.left] + least[node.left + 1];
    }
    return cutBack(isLeaf);
}

Tree CountedTree::withShares() const {
    Tree tree = shape;
    tree.outputs = outputsFor(static_cast<int>(classWeights.size()));
    for (std::uint32_t node = 0; node < tree.nodes.size(); ++node)
        if (tree.nodes[node].isLeaf())
            tree.setShares(node, weightsOf(node));
    return tree;
}

} // namespace cutpoint
