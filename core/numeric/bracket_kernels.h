#pragma once

#include "core/base/buffer.h"

#include <cmath>

namespace cutpoint {

/// A range that probably holds the median of some values, and a centre near it.
struct Bracket {
    double low = 0;
    double centre = 0;
    double high = 0;
};

/// What one pass learns of the values that are not NaN.
struct BracketTally {
    std::size_t count = 0;
    double min = HUGE_VAL;
    double max = -HUGE_VAL;
    double sum = 0;     ///< of the distances from the centre
    double squares = 0; ///< likewise
    std::size_t belowLow = 0;
    std::size_t upToLow = 0;
    std::size_t upToHigh = 0;
    std::vector<double> inside; ///< those strictly between the two ends
};

BracketTally tallyAround(const Bracket& bracket, const double* values, RowSpan rows);

} // namespace cutpoint
