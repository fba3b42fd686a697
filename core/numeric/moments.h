#pragma once

#include "core/numeric/cholesky.h"
#include "core/numeric/design_matrix.h"

namespace cutpoint {

/// The most columns for which a matrix of all their pairs is formed: 128 MB.
constexpr std::size_t maxPairedColumns = 4000;

using ColumnList = std::vector<std::size_t>;
ColumnList allColumns(const DesignMatrix& x);

struct WeightedRow {
    Row row;
    double weight;
};
using WeightedRows = std::vector<WeightedRow>;
WeightedRows equallyWeighted(RowSpan rows);

/// Weighted moments of the features `(stored - centre) * scale`. With each row's curvature as its weight, this is
/// the Hessian of the loss after the intercept has been solved for.
struct Moments {
    double total = 0; ///< of the weights
    Vector means;
    SquareMatrix matrix; ///< Σ weight·(row − means)(row − means)ᵀ, in the upper triangle
};

/// `centres` need only be near the means: they keep digits that the sums would lose.
Moments momentsOf(const DesignMatrix& x, const WeightedRows& rows, const ColumnList& columns, const Vector& centres,
                  const Vector& scales, const Poll& poll);

/// How much of each diagonal entry may be only the rounding of the cells to floats, for moments of all columns.
Vector cellNoise(const Moments& moments, const Vector& centres, const Vector& scales);

} // namespace cutpoint
