#pragma once

#include "core/base/job.h"
#include "core/data/table.h"

namespace cutpoint {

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

struct ValueCount {
    QString text;
    std::size_t count = 0;
};

/// Each distinct value in rising order, with its count; beyond `most` values, only some `most` of them.
std::vector<ValueCount> distinctValues(const Column& column, std::size_t rows, std::size_t most);

/// What the data view shows of a column.
struct ColumnSummary {
    std::size_t missing = 0;
    std::optional<std::pair<double, double>> range; ///< empty unless the column holds numbers
    std::size_t levels = 0;                         ///< that occur, unless the column holds numbers
    std::vector<std::size_t> histogram;             ///< equal bins over `range`, or the first levels
};

ColumnSummary summarise(const Column& column, std::size_t rows, std::size_t bins = 24);

} // namespace cutpoint
