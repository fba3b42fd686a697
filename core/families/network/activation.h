#pragma once

#include "core/numeric/float_matrix.h"

namespace cutpoint {

enum class Activation { Relu, Tanh, Sigmoid, Linear };

// Both work on the padding of the rows too.

void activate(Activation activation, MatrixView<float> values);
/// The chain rule: multiplies each slope by the derivative of the activation where it gave that output.
void chainSlopes(Activation activation, MatrixView<const float> outputs, MatrixView<float> slopes);

} // namespace cutpoint
