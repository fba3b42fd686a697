#include "core/base/text.h"
#include "core/figures/explore/exploration.h"
#include "core/figures/explore/kinds.h"
#include "core/figures/explore/one_column.h"
#include "core/figures/parts.h"

#include <algorithm>
#include <cmath>

// The columns, ranked by how well each alone tells the classes apart.

namespace cutpoint {
namespace {

/// The values that go with a class: a number's high or low ones, or the level with the highest rate.
QString valuesOfClass(const ColumnByClass& each, int id) {
    if (each.strength(id) <= 0.5)
        return {};
    if (each.column->isNumeric()) {
        const bool rises = each.aucs[id] > 0.5;
        if (each.levels.size() == 2)
            return each.levels[rises];
        return rises ? Text::tr("high") : Text::tr("low");
    }
    // The lower end of the interval keeps a level of a few rows from coming first by chance.
    const std::vector<double> totals = each.crossTable.levelTotals();
    std::vector<double> rates(totals.size());
    for (std::size_t level = 0; level < totals.size(); ++level)
        rates[level] =
            wilson(each.crossTable.counts[level][id] / totals[level], static_cast<std::size_t>(totals[level])).low;
    return each.levels[std::ranges::max_element(rates) - rates.begin()];
}

/// Of many classes, it names the one that the column tells best.
QString patternOf(const ColumnByClass& each, const Label& label) {
    if (!label.hasManyClasses())
        return valuesOfClass(each, 1);
    int best = 0;
    for (int id = 1; id < label.classCount(); ++id)
        if (each.strength(id) > each.strength(best))
            best = id;
    const QString values = valuesOfClass(each, best);
    return values.isEmpty() ? values : Text::tr("%1: %2").arg(isolated(label.classNames()[best]), isolated(values));
}

std::optional<double> associationP(const ColumnByClass& each, const Exploration& explored) {
    if (!explored.clusters.empty())
        return explored.clusteredP(each, each.column->isNumeric() ? clusteredRanksP : clusteredLevelsP);
    if (each.column->isNumeric())
        return each.ranks.p();
    const std::optional<CrossTable::Test> test = each.crossTable.test();
    return test ? std::optional(test->p) : std::nullopt;
}

Figure buildAssociations(const View& view, const Options&, const Job& job) {
    constexpr std::size_t maxRows = 1000;
    const auto explored = exploration(view, job);
    const Label& label = explored->label;
    std::vector<const ColumnByClass*> ranked = explored->ranked();
    ranked.resize(std::min(ranked.size(), maxRows));

    Sheet sheet{{Text::tr("Column"), Text::tr("AUC"), Text::tr("p"),
                 label.hasManyClasses() ? Text::tr("Best sign of")
                                        : Text::tr("Sign of %1").arg(isolated(classHeadings(label)[1]))}};
    sheet.dispensable = {{sheet.headers.back()}, {Text::tr("p")}};
    QStringList names;
    for (const ColumnByClass* each : ranked) {
        job.checkpoint();
        const double auc = each->strength();
        names << each->column->name;
        sheet.rows.append({{names.back()},
                           auc > 0 ? scoreCell(auc) : Sheet::Cell(),
                           pValueCell(associationP(*each, *explored)),
                           {patternOf(*each, label)}});
    }
    Figure figure =
        tableFigure(std::move(sheet),
                    joined({label.hasManyClasses() ? Text::tr("AUC of each column alone: the mean over the classes")
                                                   : Text::tr("AUC of each column alone; 0.5 is chance"),
                            largestNote(ranked.size(), explored->columns.size()), explored->note}));
    figure.respond = [names](const Gesture& gesture, const Cursor&) -> Action {
        if (const auto* row = std::get_if<SheetRow>(&gesture); row && row->index < names.size())
            return SetOption{exploredColumnKey, names[row->index]};
        return {};
    };
    return figure;
}

} // namespace

FigureKind associationsKind() {
    FigureKind kind = labelledKind("associations", Text::tr("Each column's AUC"), nullptr, buildAssociations);
    kind.linked = exploredColumnKey;
    return kind;
}

} // namespace cutpoint
