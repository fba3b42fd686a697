#pragma once

#include "core/families/linear/solvers/objective.h"

// Logistic loss without a penalty has no finite optimum exactly when some direction helps a row and harms none.
// Everything here finds such a direction, so separation is never guessed from the size of the weights.

namespace cutpoint {

/// Whether one column alone is such a direction, as a level of a category that has only one class is.
bool aColumnSeparates(const DesignMatrix& x, const std::vector<ColumnSpread>& spreads);

enum class Drift {
    Settled,   ///< no row that still matters has moved far
    Moving,    ///< some row has
    Separating ///< and the rest can be held still
};

/// Judges a step of Newton's method, which tends to such a direction if there is one.
Drift driftOf(const Objective& f, const Iterate& before, const Iterate& after);

} // namespace cutpoint
