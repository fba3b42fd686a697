#pragma once

#include "core/families/linear/solvers/likelihood.h"
#include "core/features/encoder.h"

namespace cutpoint {

/// Takes the weights of an encoder's scaled terms to the coefficients of the same terms in the file's units, the
/// intercept last. A product of centred columns is multiplied out, so it adds to every term that divides it. Each
/// input is measured in steps of its entry in `units`.
Contrasts termContrasts(const Encoder& encoder, std::span<const double> units);

/// The distinct inputs of a term, rising.
std::vector<int> inputsOf(const Term& term);
/// The indices of the terms that are made of just these inputs: an effect, in the sense of an analysis of variance.
std::vector<std::size_t> termsOf(const Encoder& encoder, const std::vector<int>& inputs);

} // namespace cutpoint
