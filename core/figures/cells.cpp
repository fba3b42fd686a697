#include "core/figures/cells.h"

#include "core/base/text.h"

#include <cmath>

namespace cutpoint {

QString formatInterval(const Interval& interval, const NumberFormat& format) {
    return Text::tr("%1 to %2").arg(format(interval.low), format(interval.high));
}

QString formatEstimate(double value, const std::optional<Interval>& interval, const NumberFormat& format) {
    return interval ? Text::tr("%1 (%2)").arg(format(value), formatInterval(*interval, format)) : format(value);
}

QString formatScore(std::optional<double> value) {
    return formatFixed(value, 3);
}

QString formatMetric(Metric metric, std::optional<double> value) {
    return info(metric).isShare ? formatPercent(value) : formatScore(value);
}

QString formatP(double p) {
    return p < 0.001 ? "< 0.001" : formatScore(p);
}

QString pValuePhrase(double p) {
    const QString text = formatP(p);
    return text.startsWith('<') ? Text::tr("p %1").arg(text) : Text::tr("p = %1").arg(text);
}

Sheet::Cell countCell(std::size_t count) {
    return {formatCount(count), static_cast<double>(count)};
}

Sheet::Cell numberCell(double value) {
    return {formatNumber(value), value};
}

Sheet::Cell exactCell(double value) {
    return std::isnan(value) ? Sheet::Cell() : Sheet::Cell{formatExact(value), value};
}

Sheet::Cell scoreCell(std::optional<double> value) {
    return {formatScore(value), value};
}

Sheet::Cell shareCell(std::optional<double> value) {
    return {formatPercent(value), value};
}

Sheet::Cell pValueCell(std::optional<double> p) {
    return p && !std::isnan(*p) ? Sheet::Cell{formatP(*p), p} : Sheet::Cell();
}

Sheet::Cell estimateCell(double value, const std::optional<Interval>& interval, const NumberFormat& format) {
    return {.text = formatEstimate(value, interval, format), .number = value, .interval = interval};
}

Sheet sheetOfMetrics() {
    const QStringList interval{Text::tr("2.5%"), Text::tr("97.5%")};
    return {.headers = QStringList{Text::tr("Metric"), Text::tr("Value")} + interval, .dispensable = {interval}};
}

std::vector<Sheet::Cell> rowWithInterval(const QString& name, std::optional<double> value,
                                         const std::optional<Interval>& interval,
                                         const std::function<Sheet::Cell(std::optional<double>)>& cell) {
    return {{name},
            cell(value),
            interval ? cell(interval->low) : Sheet::Cell(),
            interval ? cell(interval->high) : Sheet::Cell()};
}

} // namespace cutpoint
