#pragma once

#include "core/families/boosting/boosting.h"
#include "core/trees/tree_model.h"

namespace cutpoint {

/// A step is a round. Its trees are numbered round by round, and within a round by class.
class BoostingModel : public TreeModel {
public:
    /// `columns` is 0 for a model from a file, which has no importances.
    BoostingModel(BoostingFit fit, BoostingSettings settings, std::size_t columns);

    ScoreMatrix score(const DesignMatrix& x, const Job& job) const override;
    ScoreScale scale() const override { return ScoreScale::LogOdds; }
    QJsonObject save() const override;
    /// Null if the file holds another kind of model.
    static ModelPtr load(const QJsonObject& file, const Encoder& encoder);

    ModelPtr atStep(int rounds) const override;
    std::vector<ScoreMatrix> stagedScores(const DesignMatrix& x, std::span<const int> steps, RowSpan,
                                          const Job& job) const override;
    std::vector<ScoreMatrix> resumedScores(const DesignMatrix& x, std::span<const int> steps, RowSpan,
                                           RunningSums& sums, const Job& job) const override;

    std::size_t treeCount() const override { return trees_.rounds.size() * trees_.start.size(); }
    const Tree& tree(std::size_t index) const override;

    const BoostingSettings& settings() const { return settings_; }
    /// Empty unless the number of rounds was chosen.
    const StoppingSearch& search() const { return search_; }

private:
    BoostedTrees trees_;
    StoppingSearch search_;
    BoostingSettings settings_;
};

} // namespace cutpoint
