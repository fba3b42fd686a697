#pragma once

#include "core/data/table.h"
#include "core/experiment/data_source.h"

namespace cutpoint {

/// Whether the text has the form of a date or a time. It need not exist: 2024-02-30 is a slip in a column of dates.
bool looksLikeDate(const QString& text);

/// Days since 1970, with the time of day as their fraction. Empty if the text is no date, or if it is one like
/// 01/02/2024 and the order is `Auto`.
std::optional<double> parseDate(const QString& text, DateOrder order);

/// The cells of a column as numbers that keep their order.
struct OrderedCells {
    Buffer<double> values; ///< NaN if missing
    bool dates = false;
    DateOrder order = DateOrder::Auto; ///< as given, or as the dates show it
};

/// Of numbers or dates. Throws an InputError that names any other cell, or asks whether the day comes first.
OrderedCells orderedCells(const Table& table, const Column& column, const DataSource& source);

} // namespace cutpoint
