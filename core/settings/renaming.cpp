#include "core/settings/renaming.h"

#include "core/base/text.h"
#include "core/data/formula.h"
#include "core/data/table_changes.h"
#include "core/experiment/feature_columns.h"
#include "core/settings/fields.h"

#include <algorithm>
#include <ranges>

namespace cutpoint {
namespace {

using Renamer = std::function<QString(const QString&)>;

void renameInSettings(Experiment& experiment, const Renamer& newName) {
    Recipe& recipe = experiment.recipe;
    for (QString* name : {&recipe.label.column, &recipe.validation.time, &experiment.decision.subgroups})
        *name = newName(*name);
    if (recipe.validation.group != noGroup)
        recipe.validation.group = newName(recipe.validation.group);
    renameColumns(recipe.features, newName);
    for (const Field& each : fields())
        if (const auto option = recipe.model.options.find(each.key);
            each.type == Field::Type::NumericColumn && option != recipe.model.options.end())
            option->second = newName(option->second.toString());
    for (const auto& [term, weight] : std::exchange(recipe.solver.start, {}))
        if (const QString renamed = newName(term); !renamed.isEmpty())
            recipe.solver.start[renamed] = weight;

    for (DataSource* source : {&recipe.data, &recipe.validation.data}) {
        if (source->counts != noCounts)
            source->counts = newName(source->counts);
        for (RowCondition& condition : source->filter)
            condition.column = newName(condition.column);
        for (RowEdit& edit : source->edits)
            for (auto* cells : {&edit.cells, &edit.original})
                for (const auto& [name, text] : std::exchange(*cells, {}).toStdMap())
                    if (const QString renamed = newName(name); !renamed.isEmpty())
                        (*cells)[renamed] = text;
    }
}

void changeReading(DataSource& source, const QString& key, const std::function<void(ColumnReading&)>& change) {
    change(source.columns[key]);
    if (source.columns[key] == ColumnReading())
        source.columns.erase(key);
}

/// From the names that settings have used for a column's values to those that they must use now.
class LevelCarrier {
public:
    LevelCarrier(const LevelNames& before, const LevelNames& now) {
        for (const auto& [value, name] : now) {
            const auto* entry = entryFor(before, value);
            if (!name.isEmpty())
                successors_[spellingKey(entry ? entry->second : value)] << name;
        }
    }

    /// A merged level that is taken apart has several.
    QStringList operator()(const QStringList& values) const {
        QStringList carried;
        for (const QString& value : values)
            carried << successors_.value(spellingKey(value), {value});
        carried.removeDuplicates();
        return carried;
    }
    QString first(const QString& value) const { return (*this)({value}).front(); }

private:
    QHash<QString, QStringList> successors_;
};

void carryLabel(Experiment& experiment, const LevelCarrier& carried) {
    LabelSettings& label = experiment.recipe.label;
    label.positive = carried(label.positive);
    QStringList taken;
    for (QStringList& values : label.classes) {
        values = carried(values);
        values.removeIf([&](const QString& value) { return taken.contains(value); });
        taken << values;
    }
    std::erase(label.classes, QStringList());
    if (label.classes.size() < 2)
        label.classes.clear();
    // A class of several values is named by the list of them.
    if (QString& focus = experiment.decision.focus; !focus.isEmpty())
        focus = carried.first(focus) != focus ? carried.first(focus) : carried(focus.split(", ")).join(", ");
}

void carryRows(DataSource& source, const std::function<bool(const QString&)>& isColumn, const LevelCarrier& carried) {
    for (auto& [name, test, values] : source.filter)
        if (isColumn(name) && !comparesOrder(test)) {
            values = carried(values);
            test = test == RowTest::Equal && values.size() > 1 ? RowTest::OneOf : test;
        }
    for (RowEdit& edit : source.edits) {
        edit.original.removeIf(
            [&](CellTexts::iterator cell) { return isColumn(cell.key()) && carried({*cell}).size() > 1; });
        for (auto* cells : {&edit.cells, &edit.original})
            for (auto [name, text] : cells->asKeyValueRange())
                text = isColumn(name) ? carried.first(text) : text;
    }
}

} // namespace

Experiment withColumnRenamed(Experiment experiment, const Table& table, const Column& column, const QString& name) {
    const QString wanted =
        name.simplified().isEmpty() && !column.isComputed() ? column.sourceName() : name.simplified();
    requireFreeName(table, wanted, &column);
    DataSource& source = experiment.recipe.data;
    for (ComputedColumn& computed : source.computed) {
        // One that failed is not in the table, and keeps its words for the user to mend.
        if (const Column* made = table.find(computed.name); made && made->computedFrom.contains(column.name))
            computed.formula = formulaWithName(computed.formula, table, column, wanted);
        if (column.isComputed() && computed.name == column.name)
            computed.name = wanted;
    }
    if (!column.isComputed()) {
        changeReading(source, readingKey(source, table, column), [&](ColumnReading& reading) {
            reading.name = wanted == column.sourceName() ? QString() : wanted;
        });
    } else if (auto reading = source.columns.extract(column.name)) {
        source.columns[wanted] = reading.mapped();
    }
    renameInSettings(experiment, [&](const QString& each) { return table.find(each) == &column ? wanted : each; });
    return experiment;
}

Experiment withLevelsRenamed(Experiment experiment, const Table& table, const Column& column, const LevelNames& names) {
    Recipe& recipe = experiment.recipe;
    const LevelCarrier carried(readingOf(recipe.data, table, column).levels, names);
    const auto isColumn = [&](const QString& name) { return table.find(name) == &column; };
    changeReading(recipe.data, readingKey(recipe.data, table, column), [&](ColumnReading& reading) {
        reading.levels = names;
        std::erase_if(reading.levels, [](const auto& entry) { return entry.first == entry.second; });
    });
    if (isColumn(recipe.label.column.isEmpty() ? table.ownLabel : recipe.label.column))
        carryLabel(experiment, carried);
    for (auto& [name, level] : recipe.features.reference)
        level = isColumn(name) ? carried.first(level) : level;
    carryRows(recipe.data, isColumn, carried);
    carryRows(recipe.validation.data, isColumn, carried);

    const bool wasReadAsNumbers = column.isComputed() || tableAsRead(table).column(column.sourceName()).isNumeric();
    const bool numbers = wasReadAsNumbers && std::ranges::all_of(names | std::views::values, isNumberOrBlank);
    if (numbers != column.isNumeric())
        forgetTreatment(recipe.features, column.name);
    std::erase_if(recipe.solver.start, [&](const auto& weight) {
        return weight.first.startsWith(column.name + '=') || (!numbers && weight.first == column.name);
    });
    return experiment;
}

Experiment withoutComputedColumn(Experiment experiment, const Table& table, const QString& name) {
    for (const Column& column : table.columns())
        if (column.computedFrom.contains(name))
            throw InputError(Text::tr("The formula of %1 needs %2. Change or remove that one first.")
                                 .arg(quoted(column.name), quoted(name)));
    Recipe& recipe = experiment.recipe;
    NameIndex gone;
    gone.add(name);
    if (gone.find(recipe.label.column))
        recipe.label = {};
    std::erase_if(recipe.data.computed, [&](const ComputedColumn& computed) { return computed.name == name; });
    recipe.data.columns.erase(name);

    renameInSettings(experiment, [&](const QString& each) { return gone.find(each) ? QString() : each; });
    forgetTreatment(recipe.features, QString());
    if (recipe.features.columns)
        recipe.features.columns->removeAll(QString());
    std::erase_if(recipe.features.products, [](const Product& product) { return product.columns.contains(QString()); });
    for (DataSource* source : {&recipe.data, &recipe.validation.data})
        std::erase_if(source->filter, [](const RowCondition& condition) { return condition.column.isEmpty(); });
    return experiment;
}

} // namespace cutpoint
