#include "core/numeric/basis.h"

#include <algorithm>
#include <cmath>

namespace cutpoint {

Basis Basis::plain(const DesignMatrix& x) {
    const Vector zeros = paddedZeros(x.columns);
    Basis basis{x.columns, zeros, zeros, Vector::Ones(zeros.size()), zeros, zeros};
    basis.centres.head(x.columns) = asVector(x.offsets);
    basis.scales.head(x.columns) = asVector(x.scales);
    basis.centres[x.columns] = -1;
    basis.scales[x.columns] = 1;
    return basis;
}

Basis Basis::standard(const DesignMatrix& x, const std::vector<ColumnSpread>& spreads, double l1, double l2) {
    constexpr double typicalCurvature = 0.02;
    Basis basis = plain(x);
    for (std::size_t j = 0; j < x.columns; ++j) {
        const double deviation = std::abs(spreads[j].deviation * x.scales[j]);
        const double lowest = std::ranges::min(spreads[j].lowest);
        const double highest = std::ranges::max(spreads[j].highest);
        const double range = (highest - lowest) * std::abs(x.scales[j]);
        const double ridge = l2 / typicalCurvature + 4 * l1 * range;
        // A constant column can do nothing that the intercept cannot, so its weight stays at zero.
        basis.units[j] = deviation > 0 ? std::hypot(deviation, std::sqrt(ridge)) : 1;
        basis.scales[j] = deviation > 0 ? x.scales[j] / basis.units[j] : 0;
        basis.centre(x, j, spreads[j].mean);
        // Only cells that all lie at the two ends have this much variance.
        if (std::pow(spreads[j].deviation, 2) > (1 - 1e-9) * (highest - spreads[j].mean) * (spreads[j].mean - lowest))
            basis.jumps[j] = range / basis.units[j];
    }
    return basis;
}

void Basis::centre(const DesignMatrix& x, std::size_t column, double stored) {
    centres[column] = stored;
    shifts[column] = (stored - x.offsets[column]) * x.scales[column];
}

Vector Basis::coordinatesOf(std::span<const double> weights, double intercept) const {
    Vector coordinates = paddedZeros(columns);
    coordinates.head(columns) = asVector(weights);
    coordinates[columns] = intercept + coordinates.dot(shifts);
    return (scales.array() != 0).select(coordinates.cwiseProduct(units), 0);
}

std::vector<double> Basis::weightsAt(const Vector& coordinates) const {
    const Vector weights = (coordinates.array() != 0).select(coordinates.cwiseQuotient(units), 0); // never -0
    return {weights.data(), weights.data() + columns};
}

double Basis::interceptAt(const Vector& coordinates) const {
    return coordinates[columns] - coordinates.cwiseQuotient(units).dot(shifts);
}

Vector Basis::folded(const Vector& coordinates) const {
    Vector weights = coordinates.cwiseProduct(scales);
    weights[columns] = -weights.dot(centres);
    return weights;
}

} // namespace cutpoint
