#include "core/data/table_changes.h"

#include "core/base/text.h"
#include "core/base/warning_codes.h"
#include "core/data/column_summary.h"
#include "core/data/counts.h"
#include "core/data/edits.h"
#include "core/data/formula.h"
#include "core/data/gathered.h"
#include "core/data/identifiers.h"
#include "core/data/levels.h"
#include "core/data/remedies.h"
#include "core/data/row_filter.h"
#include "core/data/stray_words.h"
#include "core/experiment/keys.h"

#include <QSet>

#include <algorithm>
#include <limits>
#include <ranges>

namespace cutpoint {
namespace {

Remedy openColumns() {
    return {Text::tr("Columns…"), keys::dataColumns};
}

bool renames(const ColumnReading& reading) {
    return !reading.name.isEmpty() || !reading.levels.empty();
}

void noteUnmatchedValues(const Table& table, const Column& column, const LevelNames& names, Warnings& warnings) {
    QSet<QString> spellings;
    for (const ValueCount& value : distinctValues(column, table.rowCount(), std::numeric_limits<std::size_t>::max()))
        spellings << spellingKey(value.text);
    for (const StrayWord& stray : column.strays)
        spellings << spellingKey(stray.text);
    QStringList absent;
    for (const QString& value : names | std::views::keys)
        if (!spellings.contains(spellingKey(value)))
            absent << value;
    if (!absent.isEmpty())
        warnings.push_back({warning_codes::unmatchedName,
                            Text::tr("The column %1 of %2 has no value %3 to rename (data.columns).")
                                .arg(quoted(column.name), table.name, quotedList(absent)),
                            openColumns()});
}

Table renamed(const Table& table, const DataSource& source) {
    std::vector<Column> columns = table.columns();
    Warnings warnings = table.warnings;
    for (const auto& [key, reading] : source.columns) {
        if (!renames(reading) || std::ranges::count(source.computed, key, &ComputedColumn::name) > 0)
            continue;
        const Column* found = table.find(key);
        if (!found) {
            warnings.push_back({warning_codes::unmatchedName,
                                Text::tr("%1 has no column %2 to rename (data.columns).").arg(table.name, quoted(key)) +
                                    suggestion(key, table.names())});
            continue;
        }
        Column& column = columns[found - table.columns().data()];
        if (!reading.levels.empty())
            noteUnmatchedValues(table, column, reading.levels, warnings);
        column = withLevelsNamed(std::move(column), table.rowCount(), reading.levels);
        if (const QString name = reading.name.simplified(); !name.isEmpty()) {
            column.formerName = found->name;
            column.name = name;
        }
    }
    Table changed = table.withColumns(std::move(columns), table.rowCount());
    changed.warnings = std::move(warnings);
    for (const Column& column : changed.columns())
        if (!column.formerName.isEmpty())
            requireFreeName(changed, column.name, &column);
    for (QString* own : {&changed.ownLabel, &changed.ownCounts})
        if (const Column* column = table.find(*own))
            *own = changed.columns()[column - table.columns().data()].name;
    return changed;
}

/// A computed column has no reader, so its settings are applied here.
Column readAs(Column column, std::size_t rows, ColumnReading reading) {
    for (const QString& value : reading.missing)
        reading.levels[value] = QString();
    column.ignored = reading.type == ColumnRole::Ignore;
    if (reading.type == ColumnRole::Category)
        column = asCategory(std::move(column), rows);
    return withLevelsNamed(std::move(column), rows, reading.levels);
}

Formula formulaOf(const ComputedColumn& computed, const Table& table) {
    try {
        requireFreeName(table, computed.name);
        return {computed.formula, table};
    } catch (const InputError& error) {
        throw InputError(Text::tr("The column %1 cannot be computed for %2 (data.computed).")
                                 .arg(quoted(computed.name), table.name) +
                             ' ' + error.message(),
                         Remedy{Text::tr("Change the formula"), keys::dataComputed});
    }
}

Table withComputed(const Table& table, const ComputedColumn& computed, const DataSource& source, const Job& job) {
    Formula formula = formulaOf(computed, table);
    auto [values, undefined] = formula.evaluate(job);
    Column column = Column::ofNumbers(computed.name, std::move(values));
    column.description = computed.formula;
    for (const Column* input : formula.inputs()) {
        refuseStrays(table, *input, source);
        column.computedFrom << input->name << input->computedFrom;
    }
    column.computedFrom.removeDuplicates();
    if (const auto reading = source.columns.find(computed.name); reading != source.columns.end())
        column = readAs(std::move(column), table.rowCount(), reading->second);

    std::vector<Column> columns = table.columns();
    columns.push_back(std::move(column));
    Table wider = table.withColumns(std::move(columns), table.rowCount());
    if (!undefined.empty())
        wider.warnings.push_back({warning_codes::formulaUndefined,
                                  Text::tr("In %1, %2 is missing where its formula has no result, as for 1 / 0. Such "
                                           "rows: %3, the first being row %4.")
                                      .arg(table.name, quoted(computed.name), formatCount(undefined.size()),
                                           formatCount(undefined.front() + 1)),
                                  openColumns()});
    return wider;
}

/// Drops the levels that no row has any more. With counts, a category that had few rows to a level may now have many,
/// and so be no identifier.
Table withRows(const Table& table, RowSpan rows, const Column* counts, const Job& job) {
    std::vector<Column> columns = gatherRows(table, rows, 0, job).columns();
    for (Column& column : columns) {
        column = withoutUnusedLevels(std::move(column));
        if (counts && column.likelyIdentifier && column.coded())
            column.identifier = column.likelyIdentifier = isLikelyIdentifier(column);
        column.ignored = column.ignored || (counts && column.name == counts->name);
    }
    return table.withColumns(std::move(columns), rows.size());
}

} // namespace

DataSource readingPart(DataSource source) {
    // A count of 999 is no code for a missing one.
    if (!source.counts.isEmpty() && source.counts != noCounts) {
        const auto named =
            std::ranges::find(source.columns, source.counts, [](auto& entry) { return entry.second.name; });
        source.columns[named == source.columns.end() ? source.counts : named->first].literal = true;
    }
    for (ColumnReading& reading : source.columns | std::views::values) {
        reading.name.clear();
        reading.levels.clear();
    }
    std::erase_if(source.columns, [](const auto& entry) { return entry.second == ColumnReading(); });
    source.dates = DateOrder::Auto;
    source.computed.clear();
    source.filter.clear();
    source.counts.clear();
    source.edits.clear();
    return source;
}

Column computedColumn(const Table& table, const ComputedColumn& computed, const DataSource& source) {
    return withComputed(table, computed, source, Job()).columns().back();
}

TablePtr withColumnChanges(const TablePtr& asRead, const DataSource& source, const Job& job) {
    if (source.computed.empty() && std::ranges::none_of(source.columns | std::views::values, renames))
        return asRead;
    Table table = renamed(*asRead, source);
    table.asRead = asRead;
    for (const ComputedColumn& computed : source.computed)
        table = withComputed(table, computed, source, job);
    return std::make_shared<Table>(std::move(table));
}

TablePtr withChanges(const TablePtr& asRead, const DataSource& source, const Job& job) {
    TablePtr whole = withColumnChanges(asRead, source, job);
    const Column* counts = countsColumn(*whole, source);
    if (!counts && source.filter.empty())
        return whole;
    Warnings warnings = whole->warnings;
    const Rows kept = filteredRows(*whole, source, warnings);
    Table table = withRows(*whole, counts ? repeatedRows(*whole, *counts, kept) : kept, counts, job);
    if (counts) {
        table.repeatedBy = counts->name;
        warnings.push_back(
            {warning_codes::countedRows,
             Text::tr("Each row of %1 stands for as many separate cases as %2 says, so %3 rows became %4.")
                 .arg(table.name, quoted(counts->name), formatCount(kept.size()), formatCount(table.rowCount())),
             remedies::countRowsOnce()});
    }
    table.warnings = std::move(warnings);
    table.asRead = asRead;
    return std::make_shared<Table>(std::move(table));
}

TablePtr tableAsRead(const TablePtr& table) {
    return table->asRead ? table->asRead : beforePainting(table);
}

const Table& tableAsRead(const Table& table) {
    return table.asRead ? *table.asRead : beforePainting(table);
}

QString readingKey(const DataSource& source, const Table& table, const Column& column) {
    const Table& file = tableAsRead(table);
    if (const Column* own = column.isComputed() ? nullptr : file.find(column.sourceName()))
        for (const QString& key : source.columns | std::views::keys)
            if (file.find(key) == own)
                return key;
    return column.sourceName();
}

ColumnReading readingOf(const DataSource& source, const Table& table, const Column& column) {
    auto found = source.columns.find(column.sourceName());
    if (found == source.columns.end())
        found = source.columns.find(readingKey(source, table, column));
    return found == source.columns.end() ? ColumnReading() : found->second;
}

void requireFreeName(const Table& table, const QString& name, const Column* renamed) {
    if (name.simplified().isEmpty())
        throw InputError(Text::tr("A column needs a name."), openColumns());
    NameIndex wanted;
    wanted.add(name);
    const bool isComputed = !renamed || renamed->isComputed();
    for (const Column& column : table.columns())
        // A computed column's settings go by its name, and any other's by the name in the file.
        if (&column != renamed && (wanted.find(column.name) || (isComputed && wanted.find(column.sourceName()))))
            throw InputError(Text::tr("There is already a column %1. Choose another name.").arg(quoted(name)),
                             openColumns());
}

} // namespace cutpoint
