#pragma once

// The p-values of test statistics.

namespace cutpoint {

/// Two-sided.
double normalP(double z);
/// The upper tail.
double chiSquaredP(double statistic, double degrees);
/// The upper tail of F. With one degree in the numerator, it is the two-sided p-value of t = √F.
double fisherP(double statistic, double numeratorDegrees, double denominatorDegrees);

} // namespace cutpoint
