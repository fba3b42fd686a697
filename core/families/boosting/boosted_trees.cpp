#include "core/families/boosting/boosted_trees.h"

#include "core/model/log_odds.h"
#include "core/trees/leaf_finder.h"

namespace cutpoint {

std::vector<ScoreMatrix> BoostedTrees::stagedScores(const DesignMatrix& x, std::span<const int> roundCounts,
                                                    const Job& job) const {
    RunningSums none;
    return resumedScores(x, roundCounts, none, job);
}

std::vector<ScoreMatrix> BoostedTrees::resumedScores(const DesignMatrix& x, std::span<const int> roundCounts,
                                                     RunningSums& kept, const Job& job) const {
    std::vector<ScoreMatrix> stages;
    while (stages.size() < roundCounts.size())
        stages.emplace_back(x.rows, classCount());
    const int last = roundCounts.empty() ? static_cast<int>(rounds.size()) : roundCounts.back();
    if (kept.sums.empty())
        for (const double margin : start)
            kept.sums.insert(kept.sums.end(), x.rows, margin);
    forEachBlock(x, [&](LeafFinder& block) {
        for (std::size_t output = 0; output < start.size(); ++output) {
            const std::span margins = std::span(kept.sums).subspan(output * x.rows + block.first(), block.size());
            int added = kept.steps;
            const auto addUntil = [&](int count) {
                for (; added < count; ++added) {
                    job.checkpoint();
                    const Tree& tree = (*rounds[added])[output].tree;
                    const std::span<const std::uint32_t> leaves = block.findInSeries(tree);
                    for (std::size_t row = 0; row < leaves.size(); ++row)
                        margins[row] += tree.nodes[leaves[row]].value;
                }
            };
            for (std::size_t stage = 0; stage < stages.size(); ++stage) {
                addUntil(roundCounts[stage]);
                std::ranges::copy(margins, &stages[stage].columns[output][block.first()]);
            }
            addUntil(last);
        }
    });
    kept.steps = last;
    if (start.size() > 1)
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
