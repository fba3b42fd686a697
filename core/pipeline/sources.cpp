#include "core/pipeline/sources.h"

#include "core/base/warning_codes.h"
#include "core/data/generators.h"
#include "core/data/table_changes.h"
#include "core/experiment/keys.h"
#include "core/io/read_table.h"
#include "core/settings/fields.h"

#include <QSet>

namespace cutpoint {
namespace {

QString bundledFile(Example example) {
    switch (example) {
    case Example::Housing:
        return ":/data/california_housing.csv";
    case Example::Diabetes:
        return ":/data/pima_diabetes.csv";
    case Example::Digits:
        return ":/data/digits-images-idx3-ubyte.gz";
    case Example::Iris:
        return ":/data/iris.csv";
    case Example::Penguins:
        return ":/data/penguins.csv";
    case Example::Credit:
        return ":/data/credit_default.csv";
    default:
        return {};
    }
}

/// Column choices mean the same as for a file, because a generated table that has any is read as one.
Table generatedTable(const DataSource& source, const Job& job) {
    Table table = generate(source);
    if (source.columns.empty() || table.rowCount() == 0)
        return table;
    QByteArray text = table.names().join(',').toUtf8() + '\n';
    for (const Row row : table.allRows()) {
        job.checkpoint();
        for (const Column& column : table.columns())
            text += column.text(row).toUtf8() + ',';
        text.back() = '\n';
    }
    Table read = readTable({.file = "generated.csv", .embedded = text, .columns = source.columns}, job);
    read.name = table.name;
    read.ownLabel = table.ownLabel;
    return read;
}

std::optional<Remedy> forTestFile(std::optional<Remedy> remedy) {
    if (remedy && remedy->key.startsWith("data.") && remedy->key != keys::dataFilter)
        remedy->key.prepend("validation.");
    return remedy;
}

/// Adds the recipe to the source, and reads it. The source's own names for columns and values come first.
TablePtr readLike(DataSource& source, const ColumnRecipe& like, const Job& job) {
    QStringList names;
    for (const auto& [name, reading] : like.readings) {
        names << name;
        ColumnReading& own = source.columns[name];
        own.type = reading.type;
        own.missing << reading.missing;
        own.name = own.name.isEmpty() ? reading.name : own.name;
        own.levels.insert(reading.levels.begin(), reading.levels.end());
    }
    source.computed.insert(source.computed.end(), like.computed.begin(), like.computed.end());
    const DataSource reading = readingPart(source);
    const Table table = source.example == Example::None ? readTableLike(reading, names, job) : loadTable(reading, job);

    // A file that was written from the changed table has the computed columns already. They are computed afresh.
    NameIndex computed;
    for (const ComputedColumn& column : like.computed)
        computed.add(column.name);
    std::vector<Column> columns = table.columns();
    std::erase_if(columns, [&](const Column& column) {
        const auto own = source.columns.find(column.name);
        return computed.find(column.name) && (own == source.columns.end() || own->second.name.isEmpty());
    });
    return std::make_shared<Table>(table.withColumns(std::move(columns), table.rowCount()));
}

/// Another file need not have every value, or every column, that is renamed.
Table changedLike(const TablePtr& asRead, const DataSource& source, const Job& job) {
    Table table = *withChanges(asRead, source, job);
    std::erase_if(table.warnings, [](const Warning& warning) { return warning.code == warning_codes::unmatchedName; });
    return table;
}

} // namespace

DataSource withoutEdits(DataSource source) {
    source.edits.clear();
    return source;
}

Table loadTable(const DataSource& source, const Job& job) {
    if (source.example == Example::None)
        return readTable(source, job);
    const QString file = bundledFile(source.example);
    if (file.isEmpty())
        return generatedTable(source, job);
    Table table = readTable({.file = file, .columns = source.columns}, job);
    table.name = choiceOf(source.example).label;
    return table;
}

ColumnRecipe columnRecipeOf(const Table& table, const DataSource& source, const QStringList& columns) {
    QSet<QString> needed;
    for (const QString& name : columns)
        for (const QString& each : table.column(name).computedFrom + QStringList{table.column(name).name})
            needed << each;
    const Table& file = tableAsRead(table);
    ColumnRecipe recipe;
    for (const auto& [key, reading] : source.columns)
        if (const Column* column = file.find(key)) {
            ColumnReading& merged = recipe.readings[column->name];
            merged.missing << reading.missing;
            merged.name = reading.name.isEmpty() ? merged.name : reading.name;
            merged.levels.insert(reading.levels.begin(), reading.levels.end());
        }
    for (const Column& column : table.columns()) {
        if (!needed.contains(column.name)) {
            if (!column.isComputed())
                recipe.readings.erase(column.sourceName());
        } else if (column.isComputed()) {
            recipe.computed.push_back({column.name, column.description});
            if (const ColumnReading reading = readingOf(source, table, column); reading != ColumnReading())
                recipe.readings[column.name] = reading;
        } else {
            const Column& asRead = file.column(column.sourceName());
            ColumnReading& reading = recipe.readings[asRead.name];
            reading.type = asRead.isNumeric() ? ColumnRole::Number : ColumnRole::Category;
            reading.missing = asRead.missingCodes + reading.missing;
        }
    }
    return recipe;
}

Table loadTableLike(DataSource source, const ColumnRecipe& like, const Job& job) {
    if (source.counts.isEmpty())
        source.counts = noCounts;
    const TablePtr asRead = readLike(source, like, job);
    return changedLike(asRead, source, job);
}

Table loadTestTable(const Recipe& recipe, const Table& training, const Job& job) {
    try {
        DataSource source = recipe.validation.data;
        source.filter.insert(source.filter.end(), recipe.data.filter.begin(), recipe.data.filter.end());
        source.dates = source.dates == DateOrder::Auto ? recipe.data.dates : source.dates;
        source.counts = source.counts.isEmpty() ? recipe.data.counts : source.counts;
        ColumnRecipe like = columnRecipeOf(training, recipe.data, training.names());
        // The filter compares dates as dates, not as words.
        for (const RowCondition& condition : recipe.data.filter)
            if (const Column& column = training.column(condition.column); column.type == ColumnType::Date)
                like.readings[column.sourceName()].type = ColumnRole::Auto;
        const TablePtr asRead = readLike(source, like, job);
        // A file of another format cannot mark the weights that it shares with the training file.
        if (source.counts.isEmpty() && asRead->ownCounts.isEmpty() && !training.repeatedBy.isEmpty() &&
            asRead->find(training.column(training.repeatedBy).sourceName()))
            source.counts = training.repeatedBy;
        Table table = changedLike(asRead, source, job);
        for (Warning& warning : table.warnings)
            warning.remedy = forTestFile(warning.remedy);
        return table;
    } catch (const InputError& error) {
        throw InputError(error.message(), forTestFile(error.remedy()));
    }
}

} // namespace cutpoint
