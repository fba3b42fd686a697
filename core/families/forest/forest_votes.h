#pragma once

#include "core/families/forest/forest.h"

namespace cutpoint {

/// The votes so far on some rows.
class Ballot {
public:
    Ballot(std::size_t rows, std::span<const double> prior)
        : prior_(prior), sums_(rows * prior.size()), voters_(rows) {}

    void add(std::size_t row, const Tree& tree, std::uint32_t leaf) {
        tree.addOutputs(leaf, &sums_[row * prior_.size()]);
        ++voters_[row];
    }

    /// Writes each row's mean vote into the scores, from their row `first` on.
    void writeMeans(ScoreMatrix& scores, std::size_t first) const;

private:
    std::span<const double> prior_;
    std::vector<double> sums_;
    std::vector<int> voters_;
};

} // namespace cutpoint
