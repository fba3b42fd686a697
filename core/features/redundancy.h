#pragma once

#include "core/features/encoder.h"

namespace cutpoint {

/// Removes the terms that are exact combinations of those before them from an encoder, and from `x`, its matrix of
/// these rows. Returns their names. Where only rounding to floats would make a term redundant, as with the start and
/// end of a short event, a small table keeps it, and the encoder turns to doubles.
QStringList setAsideRedundant(Encoder& encoder, DesignMatrix& x, const Table& table, RowSpan rows, const Job& job);

/// The numbers below `count` that are not among the rising `dropped`.
std::vector<std::size_t> allBut(std::span<const std::size_t> dropped, std::size_t count);

} // namespace cutpoint
