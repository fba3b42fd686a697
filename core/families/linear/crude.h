#pragma once

#include "core/families/linear/exact_fit.h"

#include <algorithm>

// A crude odds ratio is that of a column alone, with its powers or its spline, on the rows of the adjusted ones.

namespace cutpoint {

struct LevelCount {
    std::size_t rows = 0;
    std::size_t events = 0;
};

/// A category, or a number that is 0 or 1, in the rows of a fit.
struct Levels {
    Buffer<std::int32_t> of;        ///< by position
    std::vector<LevelCount> counts; ///< the reference first

    /// Empty for any other input, and for 0 and 1 under a logarithm or with a unit.
    static std::optional<Levels> in(const ExactFit& fit, int input);
    /// The term of a number marks its 1.
    static int markedBy(const Term& term) { return std::max(term.level, 1); }
    static QString name(const Input& input, int level) {
        return input.isCategory() ? input.levelName(level) : QString::number(level);
    }
};

/// The fit of an input's own terms, in the same order. It may not be regular.
std::unique_ptr<ExactFit> fitAlone(const ExactFit& adjusted, int input);

/// By level, even one that is redundant beside other columns. The reference has no odds ratio.
std::vector<Estimate> crudeEstimates(const ExactFit& adjusted, int input, const Levels& levels);
/// For each of an input's own terms.
std::vector<Estimate> crudeEstimates(const ExactFit& adjusted, int input);
/// For each term; none for a product of different columns.
std::vector<std::optional<Estimate>> crudeEstimates(const ExactFit& adjusted);

} // namespace cutpoint
