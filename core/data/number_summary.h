#pragma once

#include "core/base/job.h"
#include "core/data/table.h"

namespace cutpoint {

/// The values that are not NaN, in their order.
Buffer<double> withoutMissing(Buffer<double> values);

/// Of the cells that are not missing. All are 0 if there are none.
struct NumberSummary {
    std::size_t count = 0;
    double low = 0;
    double high = 0;
    double median = 0;
    double mean = 0;
    double deviation = 0; ///< of the population
};

/// All but the median, of values of which none is missing; `zeros` further values are 0.
NumberSummary summariseSpread(std::span<const double> values, std::size_t zeros = 0);
/// Reorders the values. NaN is missing.
NumberSummary summariseNumbers(std::span<double> values, std::size_t zeros = 0);
/// Over distinct rows.
NumberSummary summariseRows(const Column& column, RowSpan rows);
/// Interpolates between the two nearest values, as NumPy and R do; 0 if all are missing.
double quantile(Buffer<double> values, double share);

/// One for each of these columns of numbers, over distinct rows, in time linear in the stored cells.
std::vector<NumberSummary> summariseNumbers(std::span<const Column* const> columns, RowSpan rows, const Job& job);

/// Whether a value lies more than three times the range of the others away from them.
inline bool isFarFrom(double value, double low, double high) {
    return low < high && (value > high + 3 * (high - low) || value < low - 3 * (high - low));
}

} // namespace cutpoint
