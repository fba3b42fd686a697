#include "core/families/forest/forest_votes.h"

#include "core/trees/leaf_finder.h"

namespace cutpoint {

void Ballot::writeMeans(ScoreMatrix& scores, std::size_t first, std::size_t count) const {
    for (std::size_t output = 0; output < prior_.size(); ++output)
        for (std::size_t row = first; row < first + count; ++row)
            scores.columns[output][row] =
                kept_.voters[row] > 0 ? kept_.sums[row * prior_.size() + output] / kept_.voters[row] : prior_[output];
}

std::vector<ScoreMatrix> resumedVotes(const Forest& forest, const DesignMatrix& x, std::span<const int> treeCounts,
                                      RowSpan trainingRows, RunningSums& kept, const Job& job) {
    std::vector<ScoreMatrix> stages;
    while (stages.size() < treeCounts.size())
        stages.emplace_back(x.rows, forest.classCount());
    const int last = treeCounts.empty() ? static_cast<int>(forest.trees.size()) : treeCounts.back();
    Ballot ballot(x.rows, forest.prior, kept);
    forEachBlock(x, [&](LeafFinder& block) {
        int voted = kept.steps;
        const auto voteUntil = [&](int count) {
            for (; voted < count; ++voted) {
                job.checkpoint();
                const BaggedTree& bagged = *forest.trees[voted];
                const auto mayVote = [&](Row row) {
                    return trainingRows.empty() || !bagged.saw(trainingRows[block.first() + row]);
                };
                for (const auto [row, leaf] : block.find(bagged.tree, mayVote))
                    ballot.add(block.first() + row, bagged.tree, leaf);
            }
        };
        for (std::size_t stage = 0; stage < stages.size(); ++stage) {
            voteUntil(treeCounts[stage]);
            ballot.writeMeans(stages[stage], block.first(), block.size());
        }
        voteUntil(last);
    });
    kept.steps = last;
    return stages;
}

std::vector<ScoreMatrix> stagedVotes(const Forest& forest, const DesignMatrix& x, std::span<const int> treeCounts,
                                     RowSpan trainingRows, const Job& job) {
    RunningSums none;
    return resumedVotes(forest, x, treeCounts, trainingRows, none, job);
}

ScoreMatrix votes(const Forest& forest, const DesignMatrix& x, const Job& job) {
    const int all[] = {static_cast<int>(forest.trees.size())};
    return std::move(stagedVotes(forest, x, all, {}, job).front());
}

} // namespace cutpoint
