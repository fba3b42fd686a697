#pragma once

#include "core/figures/figure.h"

// Numbers as text, and as cells of a table that keep their full precision.

namespace cutpoint {

using NumberFormat = std::function<QString(double)>;

/// An area, a loss or the like: "0.842".
QString formatScore(std::optional<double> value);
/// "0.781 to 0.902"
QString formatInterval(const Interval& interval, const NumberFormat& format);
/// "2.56 (1.16 to 5.62)", or the value alone if it has no interval.
QString formatEstimate(double value, const std::optional<Interval>& interval, const NumberFormat& format);
QString formatMetric(Metric metric, std::optional<double> value);
QString formatP(double p);
/// "p = 0.012" or "p < 0.001"
QString pValuePhrase(double p);

Sheet::Cell countCell(std::size_t count);
Sheet::Cell numberCell(double value);
/// With every digit. Blank for NaN.
Sheet::Cell exactCell(double value);
Sheet::Cell scoreCell(std::optional<double> value);
Sheet::Cell shareCell(std::optional<double> value);
/// Blank where there is none.
Sheet::Cell pValueCell(std::optional<double> p);
Sheet::Cell estimateCell(double value, const std::optional<Interval>& interval, const NumberFormat& format);

/// With the headings for rows of `rowWithInterval`, and no rows yet.
Sheet sheetOfMetrics();
/// A name, a value, and the two ends of its interval, which are blank if it has none.
std::vector<Sheet::Cell> rowWithInterval(const QString& name, std::optional<double> value,
                                         const std::optional<Interval>& interval,
                                         const std::function<Sheet::Cell(std::optional<double>)>& cell);

} // namespace cutpoint
