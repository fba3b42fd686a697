#include "core/families/boosting/boosted_trees.h"

#include "core/model/log_odds.h"
#include "core/trees/leaf_finder.h"

namespace cutpoint {

void addRound(const BoostingRound& round, LeafFinder& block, std::span<const std::uint8_t> wanted, double* margins) {
    for (std::size_t output = 0; output < round.size(); ++output) {
        const Tree& tree = round[output].tree;
        for (const auto [row, leaf] : block.find(tree, [&](Row row) { return wanted.empty() || wanted[row]; }))
            margins[row * round.size() + output] += tree.nodes[leaf].value;
    }
}

std::vector<ScoreMatrix> BoostedTrees::stagedScores(const DesignMatrix& x, std::span<const int> roundCounts,
                                                    const Job& job) const {
    std::vector<ScoreMatrix> stages;
    while (stages.size() < roundCounts.size())
        stages.emplace_back(x.rows, classCount());
    const std::size_t outputs = start.size();
    forEachBlock(x, [&](LeafFinder& block) {
        std::vector<double> margins;
        for (std::size_t row = 0; row < block.size(); ++row)
            margins.insert(margins.end(), start.begin(), start.end());
        int added = 0;
        for (std::size_t stage = 0; stage < stages.size(); ++stage) {
            for (; added < roundCounts[stage]; ++added) {
                job.checkpoint();
                addRound(*rounds[added], block, {}, margins.data());
            }
            for (std::size_t row = 0; row < block.size(); ++row)
                for (std::size_t output = 0; output < outputs; ++output)
                    stages[stage].columns[output][block.first() + row] = margins[row * outputs + output];
        }
    });
    if (outputs > 1)
        for (ScoreMatrix& scores : stages)
            scores = logOddsAgainstRest(std::move(scores.columns));
    return stages;
}

std::vector<double> BoostedTrees::importances(std::size_t columns) const {
    std::vector<double> gains(columns);
    for (const auto& round : rounds)
        for (const auto& [tree, ofNodes] : *round)
            for (std::size_t node = 0; node < ofNodes.size(); ++node)
                if (!tree.nodes[node].isLeaf())
                    gains[tree.nodes[node].column] += ofNodes[node];
    return sharesOf(std::move(gains));
}

} // namespace cutpoint
