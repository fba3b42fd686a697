#include "core/figures/explore/one_column.h"

#include "core/base/text.h"
#include "core/figures/parts.h"

#include <algorithm>

namespace cutpoint {

OptionSpec exploredColumnOption(const View& view, const Options& chosen) {
    OptionSpec offer{.key = exploredColumnKey,
                     .label = Text::tr("Column"),
                     .current = exploration(view)->ranked().front()->column->name};
    for (const Column* column : exploredColumns(view))
        offer.choices.push_back({column->name, column->name});
    return option(chosen, offer);
}

NamedLevels NamedLevels::limitedTo(std::size_t most) const {
    if (table.counts.size() <= most)
        return *this;
    std::vector<std::size_t> kept = largest(table.levelTotals(), most - 1);
    std::ranges::sort(kept);
    NamedLevels limited;
    std::vector<std::size_t> rest(table.counts.front().size());
    for (std::size_t level = 0; level < table.counts.size(); ++level) {
        if (std::ranges::binary_search(kept, level)) {
            limited.names << names[static_cast<qsizetype>(level)];
            limited.table.counts.push_back(table.counts[level]);
        } else {
            std::ranges::transform(rest, table.counts[level], rest.begin(), std::plus());
        }
    }
    limited.names << Text::tr("%1 other levels").arg(formatCount(table.counts.size() - kept.size()));
    limited.table.counts.push_back(rest);
    return limited;
}

QStringList NamedLevels::namesWithCounts() const {
    QStringList counted;
    for (const double total : table.levelTotals())
        counted << Text::tr("%1 (%2)").arg(isolated(names[counted.size()]),
                                           formatCount(static_cast<std::size_t>(total)));
    return counted;
}

Sheet NamedLevels::sheet(const QString& heading, const QStringList& classNames) const {
    Sheet counts{QStringList{heading} + classNames};
    for (const auto& level : table.counts) {
        std::vector<Sheet::Cell> row{{names[counts.rows.size()]}};
        for (const std::size_t count : level)
            row.push_back(countCell(count));
        counts.rows.append(row);
    }
    return counts;
}

Figure stackedShares(const NamedLevels& bars, const QStringList& parts, const std::function<Ink(int)>& inkOfPart) {
    Figure figure{.x = shareAxis({}), .y = listAxis(bars.namesWithCounts())};
    const std::vector<double> totals = bars.table.levelTotals();
    std::vector<double> filled(totals.size());
    for (int part = 0; part < parts.size(); ++part) {
        Bars layer{parts.size() <= Cloud::maxLegendEntries ? parts[part] : QString(), inkOfPart(part)};
        for (qsizetype bar = 0; bar < bars.names.size(); ++bar)
            if (const std::size_t count = bars.table.counts[bar][part]; count > 0) {
                layer.bars.append({filled[bar], placeOf(bar, bars.names.size()) - 0.35, count / totals[bar], 0.7});
                filled[bar] = layer.bars.back().right();
            }
        figure.layers.emplace_back(std::move(layer));
    }
    return figure;
}

} // namespace cutpoint
