#pragma once

#include "core/data/table.h"

namespace cutpoint {

struct ValueCount {
    QString text;
    std::size_t count = 0;
};

/// Each distinct value in rising order, with its count; beyond `maxValues` values, only some `maxValues` of them.
std::vector<ValueCount> distinctValues(const Column& column, std::size_t rows, std::size_t maxValues);

/// What the data view shows of a column.
struct ColumnSummary {
    std::size_t missing = 0;
    std::optional<std::pair<double, double>> range; ///< empty unless the column holds numbers
    std::size_t levels = 0;                         ///< that occur, unless the column holds numbers
    std::vector<std::size_t> histogram;             ///< equal bins over `range`, or the first levels
};

ColumnSummary summarise(const Column& column, std::size_t rows, std::size_t bins = 24);

} // namespace cutpoint
