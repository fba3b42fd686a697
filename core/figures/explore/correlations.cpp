#include "core/base/text.h"
#include "core/data/clusters.h"
#include "core/figures/explore/exploration.h"
#include "core/figures/explore/kinds.h"
#include "core/figures/groups_note.h"
#include "core/figures/parts.h"
#include "core/metrics/correlation.h"
#include "core/numeric/parallel.h"

#include <algorithm>
#include <cmath>
#include <utility>

// How the columns of numbers go with each other.

namespace cutpoint {
namespace {

struct CorrelatedPair {
    qsizetype first = 0;
    qsizetype second = 0; ///< lower than `first`
    Correlation correlation;
};

std::vector<const Column*> numberColumns(const View& view) {
    std::vector<const Column*> columns = exploredColumns(view);
    std::erase_if(columns, [](const Column* column) { return !column->isNumeric(); });
    return columns;
}

/// Those with the best AUC, in the table's order.
QStringList strongestNumbers(const View& view, std::size_t most, const Job& job) {
    const auto explored = exploration(view, job);
    std::vector<const ColumnByClass*> ranked = explored->ranked();
    std::erase_if(ranked, [](const ColumnByClass* each) { return !each->column->isNumeric(); });
    ranked.resize(std::min(ranked.size(), most));
    std::ranges::sort(ranked);
    QStringList names;
    for (const ColumnByClass* each : ranked)
        names << each->column->name;
    return names;
}

std::vector<CorrelatedPair> correlatePairs(const Table& table, const QStringList& names, RowSpan rows,
                                           const Clusters& clusters, CorrelationKind kind, const Job& job) {
    std::vector<CorrelatedColumn> columns(names.size());
    parallelFor(columns.size(), [&](std::size_t index) {
        job.checkpoint();
        columns[index] = {table.column(names[static_cast<qsizetype>(index)]).values(rows), kind};
    });
    std::vector<CorrelatedPair> pairs;
    for (qsizetype first = 0; first < names.size(); ++first)
        for (qsizetype second = 0; second < first; ++second)
            pairs.push_back({first, second});
    parallelFor(pairs.size(), [&](std::size_t index) {
        job.checkpoint();
        pairs[index].correlation = columns[pairs[index].first].with(columns[pairs[index].second], clusters);
    });
    return pairs;
}

/// The closest first.
Sheet correlationSheet(const QStringList& names, std::vector<CorrelatedPair> pairs) {
    std::ranges::stable_sort(pairs, std::greater(),
                             [](const CorrelatedPair& pair) { return std::abs(pair.correlation.value.value_or(0)); });
    Sheet sheet{{Text::tr("Column"), Text::tr("With"), Text::tr("r"), Text::tr("p"), Text::tr("Rows")}};
    sheet.dispensable = {{Text::tr("Rows")}, {Text::tr("p")}};
    for (const auto& [first, second, correlation] : pairs)
        sheet.rows.append({{names[second]},
                           {names[first]},
                           scoreCell(correlation.value),
                           pValueCell(correlation.p),
                           countCell(correlation.rows)});
    return sheet;
}

/// The lower triangle. Names do not fit side by side, so the columns go by the numbers of the rows.
Figure correlationMatrix(const QStringList& names, const std::vector<CorrelatedPair>& pairs) {
    const qsizetype count = names.size();
    QStringList numbered;
    Texts diagonal{Ink::Muted};
    for (qsizetype index = 0; index < count; ++index) {
        numbered << Text::tr("%1 (%2)").arg(isolated(names[index]), formatCount(index + 1));
        diagonal.items.push_back({{static_cast<double>(index), placeOf(index, count)}, formatCount(index + 1)});
    }
    Boxes cells;
    for (const auto& [first, second, correlation] : pairs) {
        const double r = correlation.value.value_or(0);
        // Without its leading zero, a number fits a small cell.
        const QString text = formatFixed(std::abs(r) < 0.005 ? 0 : r, 2).replace("0.", ".").replace('-', u'−');
        cells.boxes.push_back(
            {.rect = {second - 0.47, placeOf(first, count) - 0.45, 0.94, 0.9},
             .text = correlation.value ? text : QString(),
             .ink = std::abs(r) < 0.1 ? Ink::Muted
                    : r > 0           ? Ink::Positive
                                      : Ink::Negative,
             .strength = std::abs(r),
             .tip = Text::tr("%1 with %2: %3")
                        .arg(isolated(names[second]), isolated(names[first]), formatScore(correlation.value))});
    }
    return {.x = Axis::hidden(-0.5, count - 0.5), .y = listAxis(numbered), .layers = {cells, diagonal}};
}

Figure buildCorrelations(const View& view, const Options& options, const Job& job) {
    constexpr std::size_t maxInMatrix = 8;
    constexpr std::size_t maxInList = 60;
    const bool byRanks = options["method"] == "spearman";
    const QStringList ticked = tickedColumns(options["columns"]);
    // One column alone is set against all the others.
    const bool asList = options["show"] == "pairs" || ticked.size() == 1;
    QStringList names = ticked;
    if (ticked.size() < 2)
        names += strongestNumbers(view, asList ? maxInList : maxInMatrix, job);
    names.removeDuplicates();

    // A sample of a large table gives the same two decimals in a fraction of the time.
    const std::size_t maxProducts = byRanks ? 10'000'000 : 200'000'000;
    const std::size_t maxRows = std::max<std::size_t>(20'000, maxProducts / (names.size() * names.size()));
    const Rows rows = evenSample(view.table->allRows(), maxRows);
    const std::shared_ptr<const Groups> groups = exploration(view, job)->groups;
    const Clusters clusters = clustersOf({.rows = rows, .groups = groups});
    std::vector<CorrelatedPair> pairs = correlatePairs(
        *view.table, names, rows, clusters, byRanks ? CorrelationKind::Spearman : CorrelationKind::Pearson, job);
    if (ticked.size() == 1)
        std::erase_if(pairs, [](const CorrelatedPair& pair) { return pair.second > 0; });

    Sheet sheet = correlationSheet(names, pairs);
    Figure figure = asList ? tableFigure(sheet) : correlationMatrix(names, pairs);
    figure.numbers = [sheet](const Cursor&) { return sheet; };
    const std::size_t all = numberColumns(view).size();
    figure.note = joined(
        {byRanks ? Text::tr("Spearman's rank correlation") : Text::tr("Pearson's r"),
         ticked.size() < 2 && std::cmp_less(names.size(), all)
             ? Text::tr("The %1 of %2 columns with the best AUC").arg(formatCount(names.size()), formatCount(all))
             : QString(),
         rows.size() < view.table->rowCount() ? Text::tr("A sample of %1 rows").arg(formatCount(rows.size()))
                                              : QString(),
         asList && !clusters.empty() ? groupsNote(groups->column) : QString()});
    return figure;
}

std::vector<OptionSpec> correlationsOptions(const View& view, const Options& chosen) {
    return {
        columnTicks(chosen, "columns", Text::tr("Columns"), numberColumns(view)),
        option(chosen, {"show", Text::tr("Show"), {{"matrix", Text::tr("Matrix")}, {"pairs", Text::tr("Pairs")}}}),
        option(chosen,
               {"method", Text::tr("Method"), {{"pearson", Text::tr("Pearson")}, {"spearman", Text::tr("Spearman")}}})};
}

} // namespace

FigureKind correlationsKind() {
    return {.id = "correlations",
            .title = Text::tr("Correlations"),
            .applies = [](const View& view) { return canExplore(view) && numberColumns(view).size() > 1; },
            .needs = Text::tr("Correlations need two columns of numbers."),
            .options = correlationsOptions,
            .build = buildCorrelations};
}

} // namespace cutpoint
