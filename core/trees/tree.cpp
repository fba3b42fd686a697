#include "core/trees/tree.h"

#include <algorithm>
#include <numeric>

namespace cutpoint {

std::uint32_t Tree::split(std::uint32_t node, std::uint32_t column, float cut) {
    const auto left = static_cast<std::uint32_t>(nodes.size());
    nodes[node] = {cut, column, left};
    nodes.emplace_back();
    nodes.emplace_back();
    return left;
}

void Tree::setShares(std::uint32_t leaf, std::span<const double> classWeights) {
    const double total = std::accumulate(classWeights.begin(), classWeights.end(), 0.0);
    if (outputs == 1) {
        nodes[leaf] = {static_cast<float>(classWeights[1] / total)};
    } else if (const auto only = std::ranges::find(classWeights, total); only != classWeights.end()) {
        nodes[leaf] = {0, static_cast<std::uint32_t>(only - classWeights.begin())};
    } else {
        nodes[leaf] = {0, static_cast<std::uint32_t>(outputs + mixtures.size() / outputs)};
        for (const double weight : classWeights)
            mixtures.push_back(static_cast<float>(weight / total));
    }
}

std::vector<int> Tree::depths() const {
    std::vector<int> depths(nodes.size());
    for (std::size_t node = 0; node < nodes.size(); ++node)
        if (!nodes[node].isLeaf())
            depths[nodes[node].left] = depths[nodes[node].left + 1] = depths[node] + 1;
    return depths;
}

std::vector<double> sharesOf(std::vector<double> gains) {
    const double sum = std::accumulate(gains.begin(), gains.end(), 0.0);
    for (double& gain : gains)
        gain = sum > 0 ? gain / sum : 0;
    return gains;
}

} // namespace cutpoint
