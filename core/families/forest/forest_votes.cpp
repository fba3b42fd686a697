#include "core/families/forest/forest_votes.h"

#include "core/trees/leaf_finder.h"

namespace cutpoint {

void Ballot::writeMeans(ScoreMatrix& scores, std::size_t first) const {
    for (std::size_t output = 0; output < prior_.size(); ++output)
        for (std::size_t row = 0; row < voters_.size(); ++row)
            scores.columns[output][first + row] =
                voters_[row] > 0 ? sums_[row * prior_.size() + output] / voters_[row] : prior_[output];
}

std::vector<ScoreMatrix> stagedVotes(const Forest& forest, const DesignMatrix& x, std::span<const int> treeCounts,
                                     RowSpan trainingRows, const Job& job) {
    std::vector<ScoreMatrix> stages;
    while (stages.size() < treeCounts.size())
        stages.emplace_back(x.rows, forest.classCount());
    forEachBlock(x, [&](LeafFinder& block) {
        Ballot ballot(block.size(), forest.prior);
        int voted = 0;
        for (std::size_t stage = 0; stage < stages.size(); ++stage) {
            for (; voted < treeCounts[stage]; ++voted) {
                job.checkpoint();
                const BaggedTree& bagged = *forest.trees[voted];
                const auto mayVote = [&](Row row) {
                    return trainingRows.empty() || !bagged.saw(trainingRows[block.first() + row]);
                };
                for (const auto [row, leaf] : block.find(bagged.tree, mayVote))
                    ballot.add(row, bagged.tree, leaf);
            }
            ballot.writeMeans(stages[stage], block.first());
        }
    });
    return stages;
}

ScoreMatrix votes(const Forest& forest, const DesignMatrix& x, const Job& job) {
    const int all[] = {static_cast<int>(forest.trees.size())};
    return std::move(stagedVotes(forest, x, all, {}, job).front());
}

} // namespace cutpoint
