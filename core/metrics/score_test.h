#pragma once

#include "core/base/classes.h"

#include <optional>

// Whether a column differs between classes when rows come in clusters: the generalised score test of Boos (1992).
// A value that is not finite is missing. There is no p-value where fewer than five clusters are to be expected in a
// class, or in a class at one level.

namespace cutpoint {

/// Of the mean of a number.
std::optional<double> clusteredMeansP(std::span<const double> values, const ClassIds& classes,
                                      const Clusters& clusters);
/// Of the mean of its ranks.
std::optional<double> clusteredRanksP(std::span<const double> values, const ClassIds& classes,
                                      const Clusters& clusters);
/// Of the share of each distinct value. None for a table of over 100 degrees of freedom.
std::optional<double> clusteredLevelsP(std::span<const double> values, const ClassIds& classes,
                                       const Clusters& clusters);

} // namespace cutpoint
