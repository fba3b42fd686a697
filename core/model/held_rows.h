#pragma once

#include "core/base/problem.h"
#include "core/numeric/pairwise.h"

// What the models that compare a row with their training rows have in common.

namespace cutpoint {

/// How much faster a multiplication is within a matrix product. `Model::costPerRow` counts the slow ones.
constexpr double productSpeedup = 32;

/// To compare two rows, in multiplications of a matrix product: one for each term, and a fixed cost.
constexpr double costPerPair(std::size_t terms) {
    return static_cast<double>(terms + 30);
}
/// The same as a time, on a usual computer.
double secondsPerPair(const DesignMatrix& x);
/// Throws an InputError if a model would have no room to keep these rows.
void refuseHeldRows(const DesignMatrix& x, const Remedy& remedy);

/// Compressed, as a list of millions of numbers would be slow to write and to read.
QJsonValue storedRows(FloatRows rows);
/// Throws a Damage that names `key` unless the rows have this shape and are safe to compute with.
FloatMatrix restoredRows(const QJsonValue& json, std::size_t rows, std::size_t columns, const char* key);

} // namespace cutpoint
