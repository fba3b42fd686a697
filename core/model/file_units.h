#pragma once

#include "core/features/encoder.h"
#include "core/numeric/linear_model.h"

namespace cutpoint {

bool hasProducts(const Encoder& encoder);

/// For each term, the scaling that `inFileUnits` undoes.
std::vector<Scale> reportedScales(const Encoder& encoder);

/// Weights, one for each term, such that the margin is the intercept plus their products with the file's own numbers
/// (or logarithms). If the encoder has products, they stay those of the scaled terms.
LinearModel inFileUnits(const Encoder& encoder, const LinearModel& model);

} // namespace cutpoint
