#pragma once

#include "core/families/linear/solvers/statistics.h"
#include "core/features/encoder.h"

namespace cutpoint {

/// Takes the weights of an encoder's scaled terms to the coefficients of the same terms in the file's units, the
/// intercept last. A product of centred columns is multiplied out, so it adds to every term that divides it.
Contrasts termContrasts(const Encoder& encoder);

} // namespace cutpoint
