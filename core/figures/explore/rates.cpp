#include "core/base/text.h"
#include "core/data/clusters.h"
#include "core/data/strata.h"
#include "core/figures/explore/kinds.h"
#include "core/figures/explore/one_column.h"
#include "core/figures/parts.h"

// How common each class is at each level of one column.

namespace cutpoint {
namespace {

NamedLevels classesByStratum(const Strata& strata, const Exploration& explored) {
    NamedLevels levels;
    for (const Stratum& stratum : strata) {
        levels.names << stratum.name;
        levels.table.counts.push_back(explored.classes.at(stratum.positions).counts());
    }
    return levels;
}

/// The share of positives among the rows at some positions.
Sheet::Cell rateCell(RowSpan positions, const Exploration& explored) {
    LabelledRows part{.classes = explored.classes.at(positions), .groups = explored.groups};
    for (const Row position : positions)
        part.rows.push_back(explored.rows[position]);
    // With every row called positive, the rate is the precision.
    const auto allCalled = [](const ClassIds& classes) { return Confusion{classes.counts()[1], classes.counts()[0]}; };
    ClusteredCounts clustered;
    for (const Rows& cluster : clustersOf(part))
        clustered.add(allCalled(part.classes.at(cluster)));
    const Confusion counts = allCalled(part.classes);
    const std::optional<double> rate = valueOf(Metric::Precision, counts);
    return {.text = formatPercent(rate), .number = rate, .interval = intervalOf(Metric::Precision, counts, clustered)};
}

/// The positions of each level that is shown. The last has those of any strata that were merged.
std::vector<Rows> positionsOf(const NamedLevels& levels, const Strata& strata) {
    std::vector<Rows> positions(levels.names.size());
    qsizetype next = 0;
    for (const Stratum& stratum : strata) {
        const bool kept = next + 1 < levels.names.size() && levels.names[next] == stratum.name;
        std::ranges::copy(stratum.positions, std::back_inserter(kept ? positions[next++] : positions.back()));
    }
    return positions;
}

Figure positiveRates(const NamedLevels& levels, const Strata& strata, const Exploration& explored) {
    const std::vector<Rows> positions = positionsOf(levels, strata);
    Dots dots{.ink = Ink::Accent};
    Segments intervals{.ink = Ink::Accent};
    Range range{0, 0};
    for (qsizetype level = 0; level < levels.names.size(); ++level) {
        const Sheet::Cell rate = rateCell(positions[level], explored);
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
    constexpr std::size_t maxLevels = 12;
    const auto explored = exploration(view, job);
    const Label& label = explored->label;
    const Column& column = *explored->of(options[exploredColumnKey]).column;
    const Strata strata = strataOf(column, explored->rows);
    const NamedLevels all = classesByStratum(strata, *explored);
    Sheet numbers = all.sheet(column.name, classHeadings(label));
    Figure figure;
    if (label.hasManyClasses()) {
        figure = stackedShares(all.limitedTo(maxLevels), label.classNames(),
                               [&](int id) { return classInk(id, label.classCount()); });
        figure.x.title = Text::tr("%1: share of rows").arg(isolated(label.column));
    } else {
        figure = positiveRates(all.limitedTo(maxLevels), strata, *explored);
        numbers.headers << Text::tr("Rate");
        for (qsizetype level = 0; level < numbers.rows.size(); ++level)
            numbers.rows[level].push_back(rateCell(strata[level].positions, *explored));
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
