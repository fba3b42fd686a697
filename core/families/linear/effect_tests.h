#pragma once

#include "core/families/linear/exact_fit.h"

namespace cutpoint {

/// Tests of whether a fit can do without some of its terms.
class EffectTests {
public:
    enum class Kind { LikelihoodRatio, PenalisedRatio, Wald };

    explicit EffectTests(const ExactFit& fit);

    /// Wald's for clustered rows, and where a new fit for each test would take too long.
    Kind kind() const { return kind_; }
    /// The inputs of each column and then of each interaction.
    const std::vector<std::vector<int>>& effects() const { return effects_; }

    /// Of all the terms that hold these inputs, those of larger interactions too.
    std::optional<ChiSquaredTest> of(const std::vector<int>& effect) const;
    /// Of an input's spline against a straight line, in its interactions too.
    std::optional<ChiSquaredTest> ofBend(int input) const;

private:
    std::optional<ChiSquaredTest> against(const Encoder& smaller) const;
    std::optional<ChiSquaredTest> ofZero(const Contrasts& contrasts) const;

    const ExactFit& fit_;
    Kind kind_ = Kind::LikelihoodRatio;
    std::vector<std::vector<int>> effects_;
};

} // namespace cutpoint
