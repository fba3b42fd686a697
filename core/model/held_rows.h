#pragma once

#include "core/base/problem.h"
#include "core/numeric/pairwise.h"

// What the models that compare a row with their training rows have in common.

namespace cutpoint {

/// How many multiplications of a matrix product cost as much as one that `Model::costPerRow` counts.
constexpr double productSpeedup = 32;

/// Throws an InputError, with the estimate, if comparing so many pairs of rows would take too long. The estimate is
/// for a usual computer rather than this one, so that an experiment that runs here runs anywhere.
void refuseSlowFit(double pairs, const DesignMatrix& x, const Remedy& remedy);

/// Compressed, as a list of millions of numbers would be slow to write and to read.
QJsonValue storedRows(FloatRows rows);
/// Throws a Damage that names `key` unless the rows have this shape and are safe to compute with.
FloatMatrix restoredRows(const QJsonValue& json, std::size_t rows, std::size_t columns, const char* key);

} // namespace cutpoint
