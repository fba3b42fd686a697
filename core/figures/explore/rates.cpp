#include "core/base/text.h"
#include "core/data/strata.h"
#include "core/figures/explore/kinds.h"
#include "core/figures/explore/one_column.h"
#include "core/figures/parts.h"

// How common each class is at each level of one column.

namespace cutpoint {
namespace {

NamedLevels classesByStratum(const Column& column, const Exploration& explored) {
    NamedLevels levels;
    for (const Stratum& stratum : strataOf(column, explored.rows)) {
        levels.names << stratum.name;
        levels.table.counts.push_back(explored.classes.at(stratum.positions).counts());
    }
    return levels;
}

Sheet::Cell rateCell(const std::vector<std::size_t>& counts) {
    const std::size_t rows = counts[0] + counts[1];
    const double rate = *ratio(counts[1], rows);
    return {.text = formatPercent(rate), .number = rate, .interval = wilson(rate, rows)};
}

Figure positiveRates(const NamedLevels& levels, const Exploration& explored) {
    Dots dots{.ink = Ink::Accent};
    Segments intervals{.ink = Ink::Accent};
    Range range{0, 0};
    for (qsizetype level = 0; level < levels.names.size(); ++level) {
        const Sheet::Cell rate = rateCell(levels.table.counts[level]);
        const double y = placeOf(level, levels.names.size());
        dots.points.append({*rate.number, y});
        intervals.segments.append({rate.interval->low, y, rate.interval->high, y});
        range.include(rate.interval->high);
    }
    const double overall = ratio(explored.classes.counts()[1], explored.rows.size()).value_or(0);
    return {
        .note = Text::tr("Dashed: all rows, %1 · bars: 95% intervals").arg(formatPercent(overall)),
        .x = axisOver(Text::tr("Share with %1").arg(isolated(explored.label.positive)), range, Axis::Format::Percent),
        .y = listAxis(levels.namesWithCounts()),
        .layers = {Guide{.at = overall, .ink = Ink::Muted}, intervals, dots}};
}

Figure buildRates(const View& view, const Options& options, const Job& job) {
    constexpr std::size_t mostLevels = 12;
    const auto explored = exploration(view, job);
    const Label& label = explored->label;
    const Column& column = *explored->of(options[exploredColumnKey]).column;
    const NamedLevels all = classesByStratum(column, *explored);
    Sheet numbers = all.sheet(column.name, classHeadings(label));
    Figure figure;
    if (label.hasManyClasses()) {
        figure = stackedShares(all.limitedTo(mostLevels), label.classNames(),
                               [&](int id) { return classInk(id, label.classCount()); });
        figure.x.title = Text::tr("%1: share of rows").arg(isolated(label.column));
    } else {
        figure = positiveRates(all.limitedTo(mostLevels), *explored);
        numbers.headers << Text::tr("Rate");
        for (qsizetype level = 0; level < numbers.rows.size(); ++level)
            numbers.rows[level].push_back(rateCell(all.table.counts[level]));
    }
    figure.y.title = Text::tr("%1 (rows)").arg(isolated(column.name));
    figure.numbers = [numbers](const Cursor&) { return numbers; };
    return figure;
}

std::vector<OptionSpec> ratesOptions(const View& view, const Options& chosen) {
    return {exploredColumnOption(view, chosen)};
}

} // namespace

FigureKind ratesKind() {
    FigureKind kind = labelledKind("rates", Text::tr("Rate by level"), ratesOptions, buildRates);
    kind.linked = exploredColumnKey;
    return kind;
}

} // namespace cutpoint
