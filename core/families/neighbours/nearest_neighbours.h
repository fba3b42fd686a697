#pragma once

#include "core/families/neighbours/neighbour_index.h"
#include "core/model/model.h"

namespace cutpoint {

enum class Vote { Equal, Distance };
inline QStringList namesOf(Vote) {
    return {"equal", "distance"};
}

/// The neighbours of one row, nearest first, and how they vote.
struct NeighbourVote {
    Neighbours neighbours;
    std::vector<double> weights; ///< of each neighbour, in any unit
    std::vector<double> shares;  ///< of each class
};

/// Scores a row by the classes of the training rows that are nearest to it.
class NearestNeighbours : public Model {
public:
    /// `count` is at most the number of rows. If `balanced`, a vote counts in inverse proportion to the size of its
    /// class.
    NearestNeighbours(std::shared_ptr<const NeighbourIndex> index, ClassIds classes, int count, Vote vote,
                      bool balanced, Progress progress = {});

    static ModelPtr load(const QJsonObject& json, const Encoder& encoder);

    ScoreMatrix score(const DesignMatrix& x, const Job& job) const override;
    ScoreScale scale() const override { return ScoreScale::Probability; }
    QJsonObject save() const override;
    double costPerRow() const override;
    Rows heldRows() const override;

    /// For some consecutive rows, on the calling thread.
    std::vector<NeighbourVote> tallies(const DesignMatrix& x, std::size_t first, std::size_t rows,
                                       const Job& job) const;

    const std::shared_ptr<const NeighbourIndex>& index() const { return index_; }
    int count() const { return count_; }
    Vote vote() const { return vote_; }

private:
    NeighbourVote tallyOf(Neighbours neighbours) const;

    std::shared_ptr<const NeighbourIndex> index_;
    ClassIds classes_;
    int count_;
    Vote vote_;
    std::vector<double> classWeights_; ///< empty unless balanced
};

} // namespace cutpoint
