#pragma once

#include "core/families/linear/solvers/basis.h"
#include "core/families/linear/solvers/linear_settings.h"
#include "core/numeric/loss_kernels.h"

#include <cmath>

namespace cutpoint {

/// A position, and what one pass over the rows finds there.
struct Iterate {
    Vector position;
    Vector gradient; ///< of all but the L1 penalty
    RowValues margins;
    double value = 0;       ///< what the solver minimises, which has a rounded corner for hinge loss
    double objective = 0;   ///< what the user asked for
    bool faultless = false; ///< every row is on its own side
};

/// The loss of a model, with its class weights. Hinge loss comes with a corner as sharp as doubles allow.
MarginLoss lossOf(const LinearSettings& model, BinaryLabelSpan y);

/// mean loss + l1·|w| + ½·l2·|w|², over the coordinates of a basis.
struct Objective {
    Objective(const DesignMatrix& matrix, BinaryLabelSpan labels, const LinearSettings& model, Basis coordinates,
              Poll check);

    /// Fills in the rest from the position, in one pass.
    void evaluate(Iterate& at) const;
    /// Only the values.
    void measure(Iterate& at) const;

    double penalty(const Vector& position) const;
    /// A position after L1 has pulled it towards zero, for a step at this rate.
    Vector shrunk(const Vector& position, double rate) const;
    /// The gradient nearest zero that L1 allows.
    Vector leastSlopes(const Iterate& at) const;
    /// Its largest component, in this basis and on the scaled features.
    double residual(const Iterate& at) const;
    double scaledResidual(const Iterate& at) const;

    /// Each row's second derivative with respect to its margin.
    RowValues curvatures(const Iterate& at) const;
    /// Each row's squared length in this basis, the intercept's 1 included.
    RowValues rowNorms() const;

    const DesignMatrix& x;
    BinaryLabelSpan y;
    MarginLoss loss;
    Basis basis;
    Vector l1; ///< for each coordinate
    Vector l2;
    bool hinge;
    bool hasL1;
    bool penalised;
    Poll poll;
};

/// The minimiser of ½·(w − value)² + threshold·|w|.
inline double softThreshold(double value, double threshold) {
    return std::abs(value) <= threshold ? 0 : value - std::copysign(threshold, value);
}

} // namespace cutpoint
