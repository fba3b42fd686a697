#include "ui/forms/label_facts.h"

#include "core/numeric/sort.h"

#include <algorithm>
#include <cmath>

namespace cutpoint {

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
    const auto& [table, settings, cut] = question;
    LabelFacts facts;
    try {
        const Column& column = labelColumn(*table, settings);
        facts.column = known && known->column == &column ? known : labelColumnFacts(table, column, job);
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
