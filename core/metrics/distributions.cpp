#include "core/metrics/distributions.h"

#include "core/metrics/confusion.h"
#include "core/numeric/vector.h"

#include <unsupported/Eigen/SpecialFunctions>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace cutpoint {

double normalP(double z) {
    return std::erfc(std::abs(z) / std::numbers::sqrt2);
}

double chiSquaredP(double statistic, double degrees) {
    return std::isinf(statistic) ? 0 : Eigen::numext::igammac(degrees / 2, std::max(0.0, statistic) / 2);
}

double fTestP(double statistic, double numeratorDegrees, double denominatorDegrees) {
    return Eigen::numext::betainc(denominatorDegrees / 2, numeratorDegrees / 2,
                                  denominatorDegrees / (denominatorDegrees + numeratorDegrees * statistic));
}

double t95(double degrees) {
    constexpr std::array fewest{HUGE_VAL, 12.706204736, 4.302652730, 3.182446305};
    if (degrees < fewest.size())
        return fewest.at(static_cast<std::size_t>(degrees));
    // Fisher's expansion about the normal quantile, in powers of 1 / degrees.
    constexpr double s = z95 * z95;
    constexpr double first = (s + 1) / 4;
    constexpr double second = ((5 * s + 16) * s + 3) / 96;
    constexpr double third = (((3 * s + 19) * s + 17) * s - 15) / 384;
    constexpr double fourth = ((((79 * s + 776) * s + 1482) * s - 1920) * s - 945) / 92160;
    return z95 * (1 + (first + (second + (third + fourth / degrees) / degrees) / degrees) / degrees);
}

} // namespace cutpoint
