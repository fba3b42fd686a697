#include "core/base/text.h"
#include "core/figures/explore/kinds.h"
#include "core/figures/explore/one_column.h"
#include "core/figures/parts.h"

#include <algorithm>
#include <cmath>

// The distribution of one column in each class.

namespace cutpoint {
namespace {

Figure levelsByClass(const ColumnByClass& each, const Label& label) {
    constexpr std::size_t colours = 8;
    const NamedLevels all{each.levels, each.crossTable};
    const NamedLevels levels = all.limitedTo(colours);
    Figure figure = stackedShares({classHeadings(label), levels.table.transposed()}, levels.names, seriesInk);
    figure.x.title = Text::tr("%1: share of class").arg(isolated(each.column->name));
    figure.numbers = [sheet = all.sheet(each.column->name, classHeadings(label))](const Cursor&) { return sheet; };
    return figure;
}

/// Equal bins of a round width. Each holds its lower edge.
struct RoundBins {
    double start = 0;
    double width = 1;
    std::size_t count = 1;

    /// About `wanted` of them. Whole numbers get a whole width, so that no bin holds more of them than the next.
    static RoundBins over(const Range& range, double wanted, bool whole) {
        const double rough = std::max(range.padded(0).length() / wanted, whole ? 1.0 : 0.0);
        const double decade = std::pow(10, std::floor(std::log10(rough)));
        const double digit = rough / decade;
        RoundBins bins{.width = decade * (digit < 1.5 ? 1 : digit < 3.5 ? 2 : digit < 7.5 ? 5 : 10)};
        bins.start = whole && bins.width == 1 ? range.min - 0.5 : std::floor(range.min / bins.width) * bins.width;
        if (!std::isfinite((range.max - bins.start) / bins.width))
            throw InputError(Text::tr("These numbers are too large or too small to divide into bins."));
        bins.count = bins.indexOf(range.max) + 1;
        return bins;
    }

    /// The allowance keeps 0.3 out of the bin that ends at 3 × 0.1.
    std::size_t indexOf(double value) const {
        return static_cast<std::size_t>(std::max(0.0, (value - start) / width + 1e-9));
    }
    double edge(std::size_t index) const { return start + width * static_cast<double>(index); }
};

Figure histogramByClass(const Column& column, const Exploration& explored, const std::vector<ValueTally>& tallies) {
    const Range range = bulkRange(column.values(explored.rows));
    const auto isWhole = [](const ValueTally& tally) {
        return std::ranges::all_of(tally.values, [](double value) { return value == std::trunc(value); });
    };
    const double wanted = std::clamp(1.5 * std::sqrt(explored.classes.rarest()), 8.0, 50.0);
    const RoundBins bins = RoundBins::over(range, wanted, std::ranges::all_of(tallies, isWhole));
    const QStringList names = classHeadings(explored.label);

    Sheet numbers{{Text::tr("From"), Text::tr("Under")}};
    for (std::size_t bin = 0; bin < bins.count; ++bin)
        numbers.rows.append({numberCell(bins.edge(bin)), numberCell(bins.edge(bin + 1))});
    Figure figure{.x = axisOver(column.name, {bins.start, bins.edge(bins.count)})};
    Range heights{0, 0};
    std::size_t beyond = 0;
    for (int id = 0; id < names.size(); ++id) {
        const ValueTally& tally = tallies[id];
        std::vector<std::size_t> counts(bins.count);
        for (std::size_t i = 0; i < tally.values.size(); ++i)
            (range.contains(tally.values[i]) ? counts[bins.indexOf(tally.values[i])] : beyond) += tally.counts[i];
        QList<QPointF> outline{{bins.start, 0}};
        numbers.headers << names[id];
        for (std::size_t bin = 0; bin < bins.count; ++bin) {
            const double share = ratio(counts[bin], tally.total).value_or(0);
            outline << QPointF(bins.edge(bin), share) << QPointF(bins.edge(bin + 1), share);
            heights.include(share);
            numbers.rows[static_cast<qsizetype>(bin)].push_back(countCell(counts[bin]));
        }
        outline << QPointF(bins.edge(bins.count), 0);
        const Ink ink = classInk(id, explored.label.classCount());
        figure.layers.insert(figure.layers.begin(), Area{{}, ink, outline});
        figure.layers.emplace_back(Line{names.size() <= Cloud::maxLegendEntries ? names[id] : QString(), ink, outline});
    }
    figure.y = axisOver(Text::tr("Share of class"), heights, Axis::Format::Percent);
    if (beyond > 0)
        figure.note = Text::tr("Beyond the axis: %1").arg(formatCount(beyond));
    figure.numbers = [numbers](const Cursor&) { return numbers; };
    return figure;
}

/// Tukey's box plot: the whiskers reach the furthest values within 1.5 times the box's length of it.
Figure boxesByClass(const ColumnByClass& each, const Label& label, const std::vector<ValueTally>& tallies) {
    constexpr std::size_t maxOutliers = 200;
    const QStringList names = classHeadings(label);
    Figure figure{.y = listAxis(names)};
    Sheet numbers{{Text::tr("Class"), Text::tr("Rows"), Text::tr("Lower whisker"), Text::tr("Lower quartile"),
                   Text::tr("Median"), Text::tr("Upper quartile"), Text::tr("Upper whisker")}};
    Range all;
    for (int id = 0; id < names.size(); ++id) {
        const std::vector<double>& values = tallies[id].values;
        if (values.empty())
            continue;
        const auto& [moments, low, median, high] = each.byClass[id];
        const Range fences{low - 1.5 * (high - low), high + 1.5 * (high - low)};
        const double y = placeOf(id, names.size());
        const auto across = [y](double x, double reach) { return QLineF(x, y - reach, x, y + reach); };
        Range whiskers{low, high};
        std::vector<double> outliers;
        for (const double value : values) {
            all.include(value);
            if (fences.contains(value))
                whiskers.include(value);
            else
                outliers.push_back(value);
        }
        const Ink ink = classInk(id, label.classCount());
        Dots dots{.ink = ink, .shape = Dots::Shape::Speck};
        for (std::size_t i = 0, shown = std::min(outliers.size(), maxOutliers); i < shown; ++i)
            dots.points.append({outliers[i * (outliers.size() - 1) / std::max<std::size_t>(shown - 1, 1)], y});
        figure.layers.insert(figure.layers.end(), {Segments{{},
                                                            Ink::Muted,
                                                            {{whiskers.min, y, low, y},
                                                             {high, y, whiskers.max, y},
                                                             across(whiskers.min, 0.15),
                                                             across(whiskers.max, 0.15)}},
                                                   Bars{{}, ink, {{low, y - 0.3, high - low, 0.6}}},
                                                   Segments{{}, Ink::Text, {across(median, 0.3)}}, dots});
        auto& row = numbers.rows.emplace_back(std::vector{Sheet::Cell{names[id]}, countCell(tallies[id].total)});
        for (const double value : {whiskers.min, low, median, high, whiskers.max})
            row.push_back(numberCell(value));
    }
    figure.x = axisOver(each.column->name, all);
    figure.numbers = [numbers](const Cursor&) { return numbers; };
    return figure;
}

Figure buildDistribution(const View& view, const Options& options, const Job& job) {
    const auto explored = exploration(view, job);
    const ColumnByClass& each = explored->of(options[exploredColumnKey]);
    if (each.missing == explored->rows.size())
        return {.message = Text::tr("%1 has no value in any labelled row.").arg(quoted(each.column->name))};
    Figure figure;
    if (!each.levels.isEmpty()) {
        figure = levelsByClass(each, explored->label);
    } else {
        const std::vector<ValueTally> tallies = talliesByClass(*each.column, explored->rows, explored->classes);
        figure = options["shape"] == "boxes" ? boxesByClass(each, explored->label, tallies)
                                             : histogramByClass(*each.column, *explored, tallies);
    }
    figure.note =
        joined({each.missing > 0 ? Text::tr("Missing: %1").arg(formatCount(each.missing)) : QString(), figure.note});
    return figure;
}

std::vector<OptionSpec> distributionOptions(const View& view, const Options& chosen) {
    constexpr int maxHistograms = 3;
    const OptionSpec column = exploredColumnOption(view, chosen);
    const auto explored = exploration(view);
    if (!explored->of(column.current).levels.isEmpty())
        return {column};
    return {column, option(chosen, {"shape",
                                    Text::tr("Show"),
                                    {{"histogram", Text::tr("Histogram")}, {"boxes", Text::tr("Box plot")}},
                                    explored->label.classCount() > maxHistograms ? "boxes" : "histogram"})};
}

} // namespace

FigureKind distributionKind() {
    FigureKind kind =
        labelledKind("distribution", Text::tr("Distribution by class"), distributionOptions, buildDistribution);
    kind.linked = exploredColumnKey;
    return kind;
}

} // namespace cutpoint
