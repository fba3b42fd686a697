#pragma once

// The p-values and quantiles of test statistics.

namespace cutpoint {

/// Two-sided.
double normalP(double z);
/// The upper tail.
double chiSquaredP(double statistic, double degrees);
/// The upper tail of F. With one degree in the numerator, it is the two-sided p-value of t = √F.
double fTestP(double statistic, double numeratorDegrees, double denominatorDegrees);

/// The quantile of Student's t for a 95% interval, to within 0.1%, for a whole number of degrees of freedom.
/// With none it is infinite.
double t95(double degrees);

} // namespace cutpoint
