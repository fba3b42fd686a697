#include "core/metrics/distributions.h"

#include "core/numeric/vector.h"

#include <unsupported/Eigen/SpecialFunctions>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace cutpoint {

double normalP(double z) {
    return std::erfc(std::abs(z) / std::numbers::sqrt2);
}

double chiSquaredP(double statistic, double degrees) {
    return std::isinf(statistic) ? 0 : Eigen::numext::igammac(degrees / 2, std::max(0.0, statistic) / 2);
}

double fisherP(double statistic, double numeratorDegrees, double denominatorDegrees) {
    return Eigen::numext::betainc(denominatorDegrees / 2, numeratorDegrees / 2,
                                  denominatorDegrees / (denominatorDegrees + numeratorDegrees * statistic));
}

} // namespace cutpoint
