#pragma once

#include "core/families/linear/solvers/objective.h"
#include "core/optimise/stopping.h"

// One huge cell sets its column's mean and deviation. Once standardised, the other cells then differ only in their last
// digits: the gradient looks like zero far from the optimum, and the Hessian loses the column to rounding.

namespace cutpoint {

/// Where most of the stored cells of such a column lie.
struct Bulk {
    std::size_t column = 0;
    double median = 0;
    double spread = 0; ///< the median distance from it, of the cells that are not at it
};

/// One for each column whose deviation dwarfs the spread of most cells. Reads only a sample of the rows.
std::vector<Bulk> dwarfedBulks(const DesignMatrix& x, const std::vector<ColumnSpread>& spreads);

Basis centredOn(const std::vector<Bulk>& bulks, Basis basis, const DesignMatrix& x);
/// The standard basis of an unpenalised model, so centred.
Basis bulkBasis(const DesignMatrix& x, BinaryLabelSpan y, const Poll& poll);

/// Accepts the inner rule's convergence only once the gradient is small on the scale of each bulk too.
std::unique_ptr<StoppingRule> bulkRule(std::unique_ptr<StoppingRule> inner, const Objective& f, std::vector<Bulk> bulks,
                                       double tolerance);

} // namespace cutpoint
