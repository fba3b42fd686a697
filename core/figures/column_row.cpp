#include "core/figures/column_row.h"

#include "core/base/text.h"
#include "core/figures/parts.h"

#include <algorithm>
#include <cmath>

namespace cutpoint {

QString typeName(const Column& column) {
    if (column.ignored)
        return Text::tr("ignored");
    if (column.identifier)
        return Text::tr("identifier");
    const QStringList names{Text::tr("number"), Text::tr("category"), Text::tr("date"), Text::tr("text")};
    return names[static_cast<int>(column.type)];
}

Sheet::Cell dataCell(const Column& column, Row row) {
    const double value = column.value(row);
    const bool isNumber = column.isNumeric() && !column.written && !std::isnan(value);
    return {column.text(row), isNumber ? std::optional(value) : std::nullopt};
}

std::vector<Sheet::Cell> columnRow(const Column& column, const ColumnSummary& summary) {
    Sheet::Cell histogram;
    const auto tallest = std::ranges::max_element(summary.histogram);
    for (const std::size_t count : summary.histogram)
        histogram.histogram.append(count > 0 ? static_cast<float>(count) / static_cast<float>(*tallest) : 0);
    QString range;
    if (summary.range)
        range = formatInterval({summary.range->first, summary.range->second},
                               [](double end) { return formatNumber(end, 3); });
    else if (!column.isNumeric())
        range = Text::tr("%1 distinct").arg(formatCount(summary.levels));
    return {{column.name}, histogram, {range}, countCell(summary.missing), {typeName(column)}};
}

} // namespace cutpoint
