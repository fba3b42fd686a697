#pragma once

#include "core/base/row_set.h"

#include <cmath>

// Vector loops over one column of numbers, in which NaN is missing.

namespace cutpoint {

struct ValueRange {
    double low = HUGE_VAL;
    double high = -HUGE_VAL;
    bool hasMissing = false;
};
ValueRange rangeOf(std::span<const double> values);

/// (value − centre) / spread, held within ±limit.
struct Standardisation {
    double imputed = 0; ///< stands in for a missing value
    double centre = 0;
    double spread = 1;
    double limit = HUGE_VAL;
};
/// Also starts to fetch as many values again from after these, for a caller that goes block by block.
void standardise(const Standardisation& rule, std::span<const double> values, float* out);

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

/// Of the values whose rows are in the set.
BracketTally tallyAround(const Bracket& bracket, std::span<const double> values, const RowSet& rows);

} // namespace cutpoint
