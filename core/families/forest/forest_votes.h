#pragma once

#include "core/families/forest/forest.h"

namespace cutpoint {

/// The votes so far on some rows, which it keeps in `RunningSums`.
class Ballot {
public:
    Ballot(std::size_t rows, std::span<const double> prior, RunningSums& kept) : prior_(prior), kept_(kept) {
        kept.sums.resize(rows * prior.size());
        kept.voters.resize(rows);
    }

    void add(std::size_t row, const Tree& tree, std::uint32_t leaf) {
        tree.addOutputs(leaf, &kept_.sums[row * prior_.size()]);
        ++kept_.voters[row];
    }

    /// Writes the mean vote of `count` rows from `first` on.
    void writeMeans(ScoreMatrix& scores, std::size_t first, std::size_t count) const;

private:
    std::span<const double> prior_;
    RunningSums& kept_;
};

} // namespace cutpoint
