#include "core/base/text.h"
#include "core/figures/explore/kinds.h"
#include "core/figures/explore/one_column.h"
#include "core/figures/parts.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

// The characteristics of the rows in each class: a paper's Table 1.

namespace cutpoint {
namespace {

/// A class in which the column is constant has no say.
bool isSkewed(const ColumnByClass& each) {
    double excess = 0;
    for (const Description& group : each.byClass)
        if (group.moments.deviation > 0)
            excess += group.moments.count * (std::abs(group.moments.skewness) - 1);
    return excess > 0;
}

/// Writes all the numbers of a row with the same decimals: enough for two or three digits of their spread.
std::function<QString(double)> formatForSpread(double spread) {
    if (spread < 1e-5 || spread > 1e12)
        return [](double value) { return formatNumber(value, 3); };
    const int decimals = spread >= 100 ? 0
                         : spread >= 2 ? 1
                                       : std::max(2, 1 - static_cast<int>(std::floor(std::log10(spread))));
    return [decimals](double value) { return formatFixed(value, decimals); };
}

Sheet::Cell meanCell(const Description& group, const ColumnByClass& each) {
    const auto format = formatForSpread(each.overall.moments.deviation);
    const SampleMoments& moments = group.moments;
    return {moments.count > 1 ? QString("%1 (%2)").arg(format(moments.mean), format(moments.deviation))
                              : format(moments.mean),
            moments.mean};
}

bool hasWholeQuartiles(const Description& group) {
    return std::ranges::all_of(std::array{group.lowerQuartile, group.median, group.upperQuartile},
                               [](double value) { return value == std::trunc(value); });
}

Sheet::Cell medianCell(const Description& group, const ColumnByClass& each) {
    const double spread = each.overall.upperQuartile - each.overall.lowerQuartile;
    auto format = formatForSpread(spread > 0 ? spread : each.overall.moments.deviation);
    if (hasWholeQuartiles(each.overall) && std::ranges::all_of(each.byClass, hasWholeQuartiles))
        format = [](double value) { return formatFixed(value, 0); };
    return {QString("%1 (%2)").arg(format(group.median),
                                   formatInterval({group.lowerQuartile, group.upperQuartile}, format)),
            group.median};
}

Sheet::Cell countAndShareCell(double count, double total) {
    if (total == 0)
        return {};
    return {QString("%1 (%2)").arg(formatCount(static_cast<std::size_t>(count)), formatFixed(100 * count / total, 1)),
            count};
}

class CharacteristicsTable {
public:
    CharacteristicsTable(const Exploration& explored, bool withMissing)
        : explored_(explored), classCount_(explored.label.classCount()), withMissing_(withMissing) {
        sheet_.headers = QStringList{Text::tr("Characteristic"), Text::tr("All")} + classHeadings(explored.label);
        if (withMissing)
            sheet_.headers << Text::tr("Missing");
        sheet_.headers << Text::tr("SMD") << Text::tr("p");
        sheet_.dispensable = {{Text::tr("Missing")}, {Text::tr("SMD")}, {Text::tr("All")}};
        std::vector<Sheet::Cell> row{{Text::tr("n")}, countCell(explored.rows.size())};
        for (const std::size_t count : explored.classes.counts())
            row.push_back(countCell(count));
        append(std::move(row));
    }

    void addNumber(const ColumnByClass& each, bool byMedian) {
        const auto cellOf = [&](const Description& group) {
            return group.moments.count == 0 ? Sheet::Cell() : (byMedian ? medianCell : meanCell)(group, each);
        };
        const QString name = byMedian ? Text::tr("%1, median (IQR)") : Text::tr("%1, mean (SD)");
        std::vector<Sheet::Cell> row{{name.arg(nameOf(each))}, cellOf(each.overall)};
        std::vector<SampleMoments> moments;
        for (const Description& group : each.byClass) {
            row.push_back(cellOf(group));
            moments.push_back(group.moments);
        }
        std::optional<double> p = byMedian ? each.ranks.p() : welchP(moments);
        if (isClustered())
            p = explored_.clusteredP(each, byMedian ? clusteredRanksP : clusteredMeansP);
        appendTested(std::move(row), each, standardisedDifference(moments), p);
        (byMedian ? used_.ranks : used_.means) = true;
    }

    void addCategory(const ColumnByClass& each) {
        constexpr std::size_t maxLevels = 20;
        std::optional<CrossTable::Test> test;
        if (!isClustered())
            test = each.crossTable.test();
        else if (const std::optional<double> p = explored_.clusteredP(each, clusteredLevelsP))
            test = {.p = *p};
        const bool exact = test && test->isExact;
        const bool approximate = test && test->isApproximate;
        used_.counts = true;
        used_.exact |= exact;
        used_.approximate |= approximate;
        appendTested({{Text::tr("%1, n (%)").arg(nameOf(each)) + (exact         ? " †"
                                                                  : approximate ? " ‡"
                                                                                : "")}},
                     each, each.crossTable.standardisedDifference(), test ? std::optional(test->p) : std::nullopt);

        const NamedLevels levels = NamedLevels{each.levels, each.crossTable}.limitedTo(maxLevels);
        const std::vector<double> ofLevel = levels.table.levelTotals();
        const std::vector<double> ofClass = levels.table.classTotals();
        for (qsizetype level = 0; level < levels.names.size(); ++level) {
            std::vector<Sheet::Cell> row{
                {"  " + levels.names[level]},
                countAndShareCell(ofLevel[level], std::reduce(ofLevel.begin(), ofLevel.end()))};
            for (int id = 0; id < classCount_; ++id)
                row.push_back(countAndShareCell(levels.table.counts[level][id], ofClass[id]));
            append(std::move(row));
        }
    }

    const Sheet& sheet() const { return sheet_; }

    QString footnote() const {
        const bool two = classCount_ == 2;
        QStringList tests;
        if (used_.means)
            tests << (two ? Text::tr("Welch's t-test for means") : Text::tr("Welch's ANOVA for means"));
        if (used_.ranks)
            tests << (two ? Text::tr("Wilcoxon's rank-sum test for medians")
                          : Text::tr("Kruskal-Wallis test for medians"));
        if (used_.counts)
            tests << Text::tr("chi-squared test for counts");
        if (isClustered())
            tests = {Text::tr("cluster-robust score tests, where the groups are enough")};
        return joined({two ? Text::tr("SMD: standardised mean difference")
                           : Text::tr("SMD: standardised mean difference, averaged over pairs of classes"),
                       Text::tr("p: %1").arg(tests.join(", ")),
                       used_.exact ? Text::tr("† Fisher's exact test") : QString(),
                       used_.approximate ? Text::tr("‡ Expected counts under 5, so p is approximate") : QString()});
    }

private:
    /// A name that the user typed comes before a variable label.
    static QString nameOf(const ColumnByClass& each) {
        const Column& column = *each.column;
        const bool namedByUser = column.isComputed() || !column.formerName.isEmpty();
        return isolated(namedByUser || column.description.isEmpty() ? column.name : column.description);
    }

    void append(std::vector<Sheet::Cell> row) {
        row.resize(sheet_.headers.size());
        sheet_.rows.append(std::move(row));
    }

    void appendTested(std::vector<Sheet::Cell> row, const ColumnByClass& each, std::optional<double> difference,
                      std::optional<double> p) {
        row.resize(2 + classCount_);
        if (withMissing_)
            row.push_back(countCell(each.missing));
        row.push_back(difference ? Sheet::Cell{formatFixed(difference, 2), difference} : Sheet::Cell());
        row.push_back(pValueCell(p));
        append(std::move(row));
    }

    bool isClustered() const { return !explored_.clusters.empty(); }

    const Exploration& explored_;
    int classCount_;
    bool withMissing_;
    Sheet sheet_;
    struct {
        bool means = false;
        bool ranks = false;
        bool counts = false;
        bool exact = false;
        bool approximate = false;
    } used_;
};

/// Those ticked, in that order; else the table's own, or the strongest of a wide table.
std::vector<const ColumnByClass*> characteristicsShown(const Exploration& explored, const QStringList& ticked) {
    constexpr std::size_t maxColumns = 100;
    std::vector<const ColumnByClass*> shown;
    for (const QString& name : ticked)
        shown.push_back(&explored.of(name));
    if (shown.empty()) {
        shown = explored.ranked();
        shown.resize(std::min(shown.size(), maxColumns));
        std::ranges::sort(shown);
    }
    return shown;
}

Figure buildCharacteristics(const View& view, const Options& options, const Job& job) {
    const auto explored = exploration(view, job);
    const QStringList ticked = tickedColumns(options["columns"]);
    const std::vector<const ColumnByClass*> shown = characteristicsShown(*explored, ticked);
    const QString summary = options["numbers"];
    CharacteristicsTable table(*explored,
                               std::ranges::any_of(shown, [](const ColumnByClass* each) { return each->missing > 0; }));
    for (const ColumnByClass* each : shown) {
        job.checkpoint();
        const bool asLevels = !each->levels.isEmpty() && (summary == "auto" || each->levels.size() <= 2);
        if (asLevels || !each->column->isNumeric())
            table.addCategory(*each);
        else
            table.addNumber(*each, summary == "auto" ? isSkewed(*each) : summary == "median");
    }
    const std::size_t unlabelled = view.table->rowCount() - explored->rows.size();
    Figure figure = tableFigure(
        table.sheet(),
        joined({ticked.isEmpty() ? largestNote(shown.size(), explored->columns.size()) : QString(), table.footnote(),
                unlabelled > 0 ? Text::tr("Rows with no label, left out: %1").arg(formatCount(unlabelled)) : QString(),
                explored->note}));
    figure.title = Text::tr("Characteristics by %1").arg(isolated(explored->label.column));
    return figure;
}

std::vector<OptionSpec> characteristicsOptions(const View& view, const Options& chosen) {
    return {columnTicks(chosen, "columns", Text::tr("Columns"), exploredColumns(view)),
            option(chosen, {"numbers",
                            Text::tr("Numbers"),
                            {{"auto", Text::tr("Automatic")},
                             {"mean", Text::tr("Mean (SD)")},
                             {"median", Text::tr("Median (IQR)")}}})};
}

} // namespace

FigureKind characteristicsKind() {
    FigureKind kind =
        labelledKind("characteristics", Text::tr("Table 1"), characteristicsOptions, buildCharacteristics);
    kind.wide = true;
    return kind;
}

} // namespace cutpoint
