#pragma once

#include "core/numeric/column_spread.h"

namespace cutpoint {

/// The coordinates in which a solver moves: those of the features `(stored - centres[j]) * scales[j]`. The objective
/// is the same in every basis, but far better conditioned in some. All vectors are laid out as `paddedZeros` says.
struct Basis {
    /// The scaled features as they are.
    static Basis plain(const DesignMatrix& x);
    /// Centred, and with like curvature in every coordinate. The penalties count as curvature, so that rare features,
    /// which they hold near zero, are not magnified.
    static Basis standard(const DesignMatrix& x, const std::vector<ColumnSpread>& spreads, double l1, double l2);

    /// Moves the centre of one column to a stored value.
    void centre(const DesignMatrix& x, std::size_t column, double stored);

    /// From the weights of the scaled features, and back.
    Vector coordinatesOf(std::span<const double> weights, double intercept) const;
    std::vector<double> weightsAt(const Vector& coordinates) const;
    double interceptAt(const Vector& coordinates) const;

    /// Weights for the stored cells. The intercept's place holds the bias that goes with them.
    Vector folded(const Vector& coordinates) const;

    std::size_t columns = 0; ///< and so the intercept's place
    Vector centres;          ///< the intercept is a column of zeros centred on -1
    Vector scales;
    Vector units;  ///< a coordinate is a weight times its unit
    Vector shifts; ///< the centres, as scaled features
    Vector jumps;  ///< of a column with only two values, the distance between them in this basis; else 0
};

} // namespace cutpoint
