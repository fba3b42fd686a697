#include "core/pipeline/sources.h"

#include "core/data/generators.h"
#include "core/io/read_table.h"
#include "core/settings/fields.h"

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
    if (remedy && remedy->key.startsWith("data."))
        remedy->key.prepend("validation.");
    return remedy;
}

} // namespace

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

ColumnReadings readingsOf(const Table& table, const DataSource& source) {
    ColumnReadings readings;
    for (const Column& column : table.columns())
        readings[column.name] = {column.isNumeric() ? ColumnRole::Number : ColumnRole::Category, column.missingCodes};
    for (const auto& [name, reading] : source.columns)
        if (const Column* column = table.find(name))
            readings[column->name].missing << reading.missing;
    return readings;
}

Table loadTableLike(const DataSource& source, const ColumnReadings& readings, const Job& job) {
    DataSource like = source;
    QStringList names;
    for (const auto& [name, reading] : readings) {
        names << name;
        like.columns[name].type = reading.type;
        like.columns[name].missing << reading.missing;
    }
    return like.example == Example::None ? readTableLike(like, names, job) : loadTable(like, job);
}

Table loadTestTable(const Recipe& recipe, const Table& training, const Job& job) {
    try {
        Table table = loadTableLike(recipe.validation.data, readingsOf(training, recipe.data), job);
        for (Warning& warning : table.warnings)
            warning.remedy = forTestFile(warning.remedy);
        return table;
    } catch (const InputError& error) {
        throw InputError(error.message(), forTestFile(error.remedy()));
    }
}

} // namespace cutpoint
