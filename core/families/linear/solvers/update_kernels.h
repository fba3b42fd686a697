#pragma once

#include "core/numeric/basis.h"
#include "core/optimise/update.h"

namespace cutpoint {

/// One output of a linear model during stochastic descent. A single fused loop takes the batch's sums over the stored
/// cells to the solver's basis, applies the update, and folds the new position back into weights of the stored cells.
struct FoldedState {
    FoldedState(const Vector& l1, const Vector& l2) : state(l1, l2), sums(state.position), folded(sums) {}

    UpdateState<double> state;
    Vector sums;         ///< of slope·cell over the batch; an update clears it
    double slopeSum = 0; ///< the same
    Vector folded;       ///< the position as weights of the stored cells
    double bias = 0;     ///< that goes with them
};

void updateAll(const Basis& basis, const Update& update, FoldedState& output);
/// `coordinates` must hold all whose centre is not zero.
void updateSome(const Basis& basis, const Update& update, FoldedState& output,
                std::span<const std::uint32_t> coordinates);

} // namespace cutpoint
