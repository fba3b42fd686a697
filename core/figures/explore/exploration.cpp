#include "core/figures/explore/exploration.h"

#include "core/base/text.h"
#include "core/data/clusters.h"
#include "core/data/splitter.h"
#include "core/figures/groups_note.h"
#include "core/figures/parts.h"
#include "core/numeric/parallel.h"

#include <QSet>

#include <algorithm>
#include <cmath>
#include <mutex>

namespace cutpoint {
namespace {

/// A number with up to this many values, all whole, is a code or a grade.
constexpr std::size_t maxNumericLevels = 5;

bool hasAnyValue(const Column& column, std::size_t rows) {
    for (Row row = 0; row < rows; ++row)
        if (!std::isnan(column.value(row)))
            return true;
    return false;
}

bool readsAsLevels(const Column& column, const ValueTally& all) {
    return !column.isNumeric() || (all.values.size() <= maxNumericLevels && 2 * all.values.size() <= all.total &&
                                   std::ranges::all_of(all.values, [](double x) { return x == std::trunc(x); }));
}

CrossTable crossTableOf(const std::vector<ValueTally>& tallies, const ValueTally& all) {
    CrossTable table{std::vector(all.values.size(), std::vector<std::size_t>(tallies.size()))};
    for (std::size_t id = 0; id < tallies.size(); ++id)
        for (std::size_t i = 0; i < tallies[id].values.size(); ++i)
            table.counts[std::ranges::lower_bound(all.values, tallies[id].values[i]) - all.values.begin()][id] =
                tallies[id].counts[i];
    return table;
}

/// Up to five parts of the rows, always the same, with the classes in proportion. A group stays in one, unless the
/// groups are too few for two parts.
std::vector<LabelledRows> stratifiedFolds(LabelledRows rows) {
    if (maxFolds(rows) < 2)
        rows.groups = nullptr;
    std::vector<LabelledRows> folds;
    if (maxFolds(rows) >= 2)
        for (const Split& split : Splitter(Recipe()).innerFolds(rows))
            folds.push_back(rows.at(split.test));
    return folds;
}

/// Of each class. An order of the levels that fails on other rows is no sign the other way, so none is under 0.5.
std::vector<double> aucsOutOfFold(const Column& column, const ValueTally& all, const std::vector<LabelledRows>& folds,
                                  int classCount) {
    std::vector<CrossTable> tables(folds.size());
    std::ranges::transform(folds, tables.begin(), [&](const LabelledRows& fold) {
        return crossTableOf(talliesByClass(column, fold.rows, fold.classes), all);
    });
    std::vector<double> aucs(classCount);
    for (std::size_t id = 0; id < aucs.size(); ++id) {
        const std::optional<double> auc = crossValidatedAuc(tables, id);
        aucs[id] = auc ? std::max(0.5, *auc) : NAN;
    }
    return aucs;
}

ColumnByClass describeColumn(const Column& column, RowSpan rows, const ClassIds& classes,
                             const std::vector<LabelledRows>& folds) {
    const std::vector<ValueTally> tallies = talliesByClass(column, rows, classes);
    const ValueTally all = ValueTally::pooled(tallies);
    ColumnByClass result{&column, rows.size() - all.total};
    if (readsAsLevels(column, all)) {
        for (const double value : all.values)
            result.levels << (column.coded() ? column.coded()->levels[static_cast<qsizetype>(value)]
                                             : formatExact(value));
        result.crossTable = crossTableOf(tallies, all);
    }
    if (column.isNumeric()) {
        result.overall = Description::of(all);
        for (const ValueTally& tally : tallies)
            result.byClass.push_back(Description::of(tally));
        result.ranks = RankSums::of(tallies, all);
    }
    // Two levels have only a direction to choose, as a number has.
    if (!column.isNumeric() && result.levels.size() > 2)
        result.aucs = aucsOutOfFold(column, all, folds, classes.classCount());
    else
        for (std::size_t id = 0; id < tallies.size(); ++id)
            result.aucs.push_back(
                (column.isNumeric() ? result.ranks.auc(id) : result.crossTable.auc(id)).value_or(NAN));
    return result;
}

const QString& groupSetting(const View& view) {
    return (view.run ? view.run->recipe : view.recipe).validation.group;
}

QString straysNote(const std::vector<const Column*>& columns) {
    QStringList withWords;
    for (const Column* column : columns)
        if (!column->strays.empty())
            withWords << column->name;
    return withWords.isEmpty()
               ? QString()
               : Text::tr("Words among the numbers of %1 count as missing").arg(quotedList(withWords, 3));
}

bool divideRowsAlike(const Label& first, const Label& second) {
    const auto parts = [](const Label& label) {
        return std::tie(label.column, label.positiveValues, label.cut, label.classes);
    };
    return parts(first) == parts(second);
}

/// The value of a multiple option is split at its commas.
QString withoutCommas(QString name) {
    return name.replace('%', "%25").replace(',', "%2C");
}

} // namespace

Label exploredLabel(const View& view) {
    return view.run ? view.run->data->label : settleLabel(*view.table, view.table->allRows(), view.recipe.label);
}

bool canExplore(const View& view) {
    try {
        return view.table && !exploredColumns(view).empty();
    } catch (const InputError&) {
        return false;
    }
}

std::vector<const Column*> exploredColumns(const View& view) {
    const Column* label = view.table->find(exploredLabel(view).column);
    const Column* group = view.table->find(groupSetting(view));
    std::vector<const Column*> columns;
    for (const Column& column : view.table->columns())
        if (&column != label && &column != group && !column.ignored && !column.identifier &&
            (column.isNumeric() || column.type == ColumnType::Category) && hasAnyValue(column, view.table->rowCount()))
            columns.push_back(&column);
    return columns;
}

LabelledRows exploredRows(const View& view) {
    const Label label = exploredLabel(view);
    LabelledRows rows = labelRows(label, view.table);
    rows.groups = columnGroups(*view.table, label.column, groupSetting(view));
    return rows;
}

std::vector<ValueTally> talliesByClass(const Column& column, RowSpan rows, const ClassIds& classes) {
    std::vector<Buffer<double>> values(classes.classCount());
    std::vector<std::size_t> zeros = classes.counts();
    const auto add = [&](std::size_t position, double value) {
        --zeros[classes[position]];
        if (std::isfinite(value))
            values[classes[position]].push_back(value);
    };
    if (const auto* sparse = std::get_if<SparseCells>(column.cells.get())) {
        for (std::size_t i = 0; i < sparse->rows.size(); ++i)
            if (const auto found = std::ranges::lower_bound(rows, sparse->rows[i]);
                found != rows.end() && *found == sparse->rows[i])
                add(found - rows.begin(), sparse->values[i]);
    } else {
        const Buffer<double> cells = column.values(rows);
        for (std::size_t position = 0; position < cells.size(); ++position)
            if (cells[position] != 0)
                add(position, cells[position]);
    }
    std::vector<ValueTally> tallies(values.size());
    for (std::size_t id = 0; id < values.size(); ++id)
        tallies[id] = ValueTally::of(values[id], zeros[id]);
    return tallies;
}

Description Description::of(const ValueTally& tally) {
    if (tally.total == 0)
        return {};
    return {tally.moments(), tally.quantile(0.25), tally.quantile(0.5), tally.quantile(0.75)};
}

double ColumnByClass::strength(int id) const {
    return std::isnan(aucs[id]) ? 0 : std::max(aucs[id], 1 - aucs[id]);
}

double ColumnByClass::strength() const {
    double sum = 0;
    double defined = 0;
    for (int id = 0; id < std::ssize(aucs); ++id) {
        sum += strength(id);
        defined += !std::isnan(aucs[id]);
    }
    return ratio(sum, defined).value_or(0);
}

std::optional<double> Exploration::clusteredP(const ColumnByClass& each, decltype(clusteredMeansP)& test) const {
    return test(each.column->values(rows), classes, clusters);
}

std::vector<const ColumnByClass*> Exploration::ranked() const {
    std::vector<const ColumnByClass*> order;
    order.reserve(columns.size());
    for (const ColumnByClass& each : columns)
        order.push_back(&each);
    std::ranges::stable_sort(order, std::greater(), [](const ColumnByClass* each) { return each->strength(); });
    return order;
}

const ColumnByClass& Exploration::of(const QString& name) const {
    const auto found = std::ranges::find(columns, name, [](const ColumnByClass& each) { return each.column->name; });
    if (found == columns.end())
        throw InputError(Text::tr("%1 is not a column of numbers or categories.").arg(quoted(name)));
    return *found;
}

std::shared_ptr<const Exploration> exploration(const View& view, const Job& job) {
    static std::mutex mutex;
    static std::weak_ptr<const Table> table;
    static QString group;
    static std::shared_ptr<const Exploration> latest;

    const std::vector<const Column*> columns = exploredColumns(view);
    Exploration fresh{.label = exploredLabel(view)};
    const std::scoped_lock lock(mutex);
    if (table.lock() == view.table && divideRowsAlike(latest->label, fresh.label) && group == groupSetting(view) &&
        std::ranges::equal(latest->columns, columns, {}, &ColumnByClass::column))
        return latest;

    LabelledRows labelled = exploredRows(view);
    fresh.groups = labelled.groups;
    fresh.clusters = clustersOf(labelled);
    fresh.note = joined({straysNote(columns), fresh.clusters.empty() ? QString() : groupsNote(fresh.groups->column)});
    const std::vector<LabelledRows> folds = stratifiedFolds(labelled);
    fresh.rows = std::move(labelled.rows);
    fresh.classes = std::move(labelled.classes);
    fresh.columns.resize(columns.size());
    parallelFor(columns.size(), [&](std::size_t index) {
        job.checkpoint();
        fresh.columns[index] = describeColumn(*columns[index], fresh.rows, fresh.classes, folds);
    });
    latest = std::make_shared<const Exploration>(std::move(fresh));
    table = view.table;
    group = groupSetting(view);
    return latest;
}

QStringList classHeadings(const Label& label) {
    constexpr qsizetype longestVague = 5; // "False"
    constexpr qsizetype longestHeading = 16;
    QStringList names = label.classNames();
    const qsizetype longest = std::ranges::max(names, {}, &QString::size).size();
    if (!label.hasManyClasses() && longest <= longestVague && label.column.size() + longest <= longestHeading)
        for (QString& name : names)
            name = Text::tr("%1: %2").arg(isolated(label.column), isolated(name));
    return names;
}

OptionSpec columnTicks(const Options& chosen, const QString& key, const QString& label,
                       const std::vector<const Column*>& columns) {
    OptionSpec offer{.key = key, .label = label, .multiple = true};
    QSet<QString> known;
    for (const Column* column : columns)
        known << offer.choices.emplace_back(Choice{withoutCommas(column->name), column->name}).name;
    QStringList ticked = chosen.value(key).split(',');
    ticked.removeIf([&](const QString& name) { return !known.contains(name); });
    ticked.removeDuplicates();
    offer.current = ticked.join(',');
    return offer;
}

QStringList tickedColumns(const QString& value) {
    return value.split(',', Qt::SkipEmptyParts).replaceInStrings("%2C", ",").replaceInStrings("%25", "%");
}

FigureKind labelledKind(const QString& id, const QString& title, decltype(FigureKind::options) options,
                        decltype(FigureKind::build) build) {
    return {.id = id,
            .title = title,
            .applies = canExplore,
            .needs = Text::tr("This needs a label, and another column of numbers or categories."),
            .options = options,
            .build = build};
}

} // namespace cutpoint
