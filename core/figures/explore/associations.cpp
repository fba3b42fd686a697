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

/// "Higher in Yes" for a number; for a category of two classes, the level with the highest rate.
QString patternOf(const ColumnByClass& each, const Label& label) {
    int telling = 1;
    for (int id = 0; label.hasManyClasses() && id < label.classCount(); ++id)
        if (each.strength(id) > each.strength(telling))
            telling = id;
    if (each.strength(telling) <= 0.5)
        return {};
    const QString name = isolated(label.classNames()[telling]);
    if (each.column->isNumeric())
        return (each.aucs[telling] > 0.5 ? Text::tr("Higher in %1") : Text::tr("Lower in %1")).arg(name);

    // The lower end of the interval keeps a level of a few rows from coming first by chance.
    const std::vector<double> totals = each.crossTable.levelTotals();
    std::vector<double> rates(totals.size());
    for (std::size_t level = 0; level < totals.size(); ++level)
        rates[level] =
            wilson(each.crossTable.counts[level][telling] / totals[level], static_cast<std::size_t>(totals[level])).low;
    const QString level = each.levels[std::ranges::max_element(rates) - rates.begin()];
    return Text::tr("%1 goes with %2").arg(isolated(level), name);
}

std::optional<double> associationP(const ColumnByClass& each) {
    if (each.column->isNumeric())
        return each.ranks.p();
    const std::optional<CrossTable::Test> test = each.crossTable.test();
    return test ? std::optional(test->p) : std::nullopt;
}

Figure buildAssociations(const View& view, const Options&, const Job& job) {
    constexpr std::size_t mostRows = 1000;
    const auto explored = exploration(view, job);
    std::vector<const ColumnByClass*> ranked = explored->ranked();
    ranked.resize(std::min(ranked.size(), mostRows));

    Sheet sheet{{Text::tr("Column"), Text::tr("AUC"), Text::tr("p"), Text::tr("Pattern")}};
    QStringList names;
    for (const ColumnByClass* each : ranked) {
        job.checkpoint();
        const double auc = each->strength();
        names << each->column->name;
        sheet.rows.append({{names.back()},
                           auc > 0 ? Sheet::Cell{formatScore(auc), auc} : Sheet::Cell(),
                           pValueCell(associationP(*each)),
                           {patternOf(*each, explored->label)}});
    }
    Figure figure = tableFigure(
        std::move(sheet),
        joined({explored->label.hasManyClasses() ? Text::tr("AUC of each column alone: the mean over the classes")
                                                 : Text::tr("AUC of each column alone; 0.5 is chance"),
                largestNote(ranked.size(), explored->columns.size()), explored->caveats}));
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
