#include "ui/forms/label_facts.h"

#include "core/numeric/sort.h"
#include "core/pipeline/sources.h"

#include <QSet>

#include <algorithm>
#include <cmath>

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

} // namespace

double LabelColumnFacts::shareUpTo(double cut) const {
    return 1.0 * (std::ranges::upper_bound(sorted, cut) - sorted.begin()) / sorted.size();
}

LabelColumnFactsPtr labelColumnFacts(const TablePtr& table, const Column& column, const Job& job) {
    auto facts = std::make_shared<LabelColumnFacts>(LabelColumnFacts{table, &column});
    facts->values = labelValues(column, table->rowCount(), column.isNumeric() ? 1000 : 100000);
    job.checkpoint();
    if (column.isNumeric() && facts->values.size() > 2) {
        facts->sorted = column.values(table->allRows());
        std::erase_if(facts->sorted, [](double value) { return std::isnan(value); });
        facts->numbers = summariseNumbers(facts->sorted);
        job.checkpoint();
        sortNumbers(facts->sorted);
    }
    return facts;
}

LabelFacts labelFacts(const LabelQuestion& question, const LabelColumnFactsPtr& known, const Job& job) {
    const auto& [table, settings, cut, tested] = question;
    LabelFacts facts;
    try {
        const Column& column = labelColumn(*table, settings);
        facts.column = known && known->column == &column ? known : labelColumnFacts(table, column, job);
        if (tested)
            facts.testValues = testOnlyValues(*facts.column, *tested, job);
        facts.label =
            settleLabel(*table, table->allRows(), cut ? LabelSettings{.column = column.name, .above = cut} : settings);
    } catch (const InputError&) {
        // The window says what is wrong, and the form offers what there is to choose from.
        return facts;
    }
    job.checkpoint();
    const LabelledRows rows = labelRows(*facts.label, table);
    facts.positives = rows.positives();
    facts.labelled = rows.rows.size();
    return facts;
}

} // namespace cutpoint
