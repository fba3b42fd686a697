#include "ui/forms/label_facts.h"

#include "core/numeric/sort.h"
#include "core/pipeline/sources.h"

#include <QHash>
#include <QSet>

#include <algorithm>
#include <cmath>
#include <iterator>

namespace cutpoint {
namespace {

QStringList testOnlyValues(const LabelColumnFacts& facts, const Recipe& recipe, const Job& job) try {
    const Table test = loadTestTable(recipe, *facts.table, job);
    QSet<QString> known;
    for (const ValueCount& value : facts.values)
        known << spellingKey(value.text);
    QStringList values;
    for (const ValueCount& value : labelValues(test.column(facts.column->name), test.rowCount()))
        if (value.count > 0 && !known.contains(spellingKey(value.text)))
            values << value.text;
    return values;
} catch (const InputError&) {
    return {}; // the window says what is wrong with the file
}

/// The rows of the table that the run on screen trains or tests on; all rows if it has another label.
Rows analysedRows(const LabelQuestion& question, const Column& column) {
    const Dataset* data = question.analysed.get();
    if (!data || data->train.table != question.table || data->label.column != column.name)
        return question.table->allRows();
    Rows rows;
    const bool split = data->test && data->test->table == question.table;
    std::ranges::merge(data->train.rows, split ? RowSpan(data->test->rows) : RowSpan(), std::back_inserter(rows));
    return rows;
}

/// The column's values, each with its count among `rows`.
std::vector<ValueCount> valuesAmong(const Table& table, const Column& column, const Rows& rows) {
    std::vector<ValueCount> values = labelValues(column, table.rowCount(), column.isNumeric() ? 1000 : 100000);
    Rows others;
    std::ranges::set_difference(table.allRows(), rows, std::back_inserter(others));
    if (others.empty())
        return values;
    QHash<QString, std::size_t> leftOut;
    for (const Row row : others)
        if (!std::isnan(column.value(row)))
            ++leftOut[spellingKey(column.text(row))];
    for (ValueCount& value : values)
        value.count -= leftOut.value(spellingKey(value.text));
    return values;
}

} // namespace

double LabelColumnFacts::shareUpTo(double cut) const {
    return 1.0 * (std::ranges::upper_bound(sorted, cut) - sorted.begin()) / sorted.size();
}

LabelColumnFactsPtr labelColumnFacts(const TablePtr& table, const Column& column, Rows rows, const Job& job) {
    auto facts = std::make_shared<LabelColumnFacts>(LabelColumnFacts{table, &column, std::move(rows)});
    facts->values = valuesAmong(*table, column, facts->rows);
    job.checkpoint();
    if (column.isNumeric() && facts->values.size() > 2) {
        facts->sorted = withoutMissing(column.values(facts->rows));
        facts->numbers = summariseNumbers(facts->sorted);
        job.checkpoint();
        sortNumbers(facts->sorted);
    }
    return facts;
}

LabelFacts labelFacts(const LabelQuestion& question, const LabelColumnFactsPtr& known, const Job& job) {
    const auto& [table, settings, analysed, cut, tested] = question;
    LabelFacts facts;
    try {
        const Column& column = labelColumn(*table, settings);
        Rows rows = analysedRows(question, column);
        const bool same = known && known->column == &column && known->rows == rows;
        facts.column = same ? known : labelColumnFacts(table, column, std::move(rows), job);
        if (tested)
            facts.testValues = testOnlyValues(*facts.column, *tested, job);
        facts.label = settleLabel(*table, facts.column->rows,
                                  cut ? LabelSettings{.column = column.name, .above = cut} : settings);
    } catch (const InputError&) {
        // The window says what is wrong, and the form offers what there is to choose from.
        return facts;
    }
    job.checkpoint();
    const LabelledRows rows = labelRows(*facts.label, table, facts.column->rows);
    facts.counts = rows.classes.counts();
    facts.labelled = rows.rows.size();
    return facts;
}

} // namespace cutpoint
