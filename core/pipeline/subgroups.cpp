#include "core/pipeline/subgroups.h"

#include "core/base/text.h"
#include "core/data/column_names.h"
#include "core/data/strata.h"
#include "core/numeric/parallel.h"

namespace cutpoint {
namespace {

constexpr qsizetype maxSubgroups = 200;

} // namespace

std::vector<Subgroup> subgroupsOf(const ScoredRows& rows, const QString& column, const Job& job) {
    const Strata strata = strataOf(rows.table->column(column), rows.rows);
    if (std::ssize(strata) > maxSubgroups)
        throw InputError(Text::tr("The column %1 would make %2 subgroups, and the limit is %3. Choose another column, "
                                  "or merge some of its levels.")
                             .arg(quoted(column), formatCount(strata.size()), formatCount(maxSubgroups)));
    std::vector<Subgroup> subgroups(strata.size());
    parallelFor(strata.size(), [&](std::size_t index) {
        job.checkpoint();
        subgroups[index] = {strata[index].name, rowsAt(rows, strata[index].positions)};
    });
    return subgroups;
}

QString usualSubgroupColumn(const Table& table, const QString& label) {
    const auto rank = [&](const Column& column) {
        const qsizetype levels = column.coded() ? column.coded()->levels.size() : maxSubgroups;
        const bool unfit = column.name == label || column.identifier || levels < 2 || levels > maxSubgroups;
        return std::tuple(unfit, labelHint(column.name) != LabelHint::Background, levels);
    };
    const auto best = std::ranges::min_element(table.columns(), {}, rank);
    return best == table.columns().end() || best->name == label ? QString() : best->name;
}

} // namespace cutpoint
