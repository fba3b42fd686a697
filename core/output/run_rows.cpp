#include "core/output/run_rows.h"

#include <algorithm>
#include <cmath>

namespace cutpoint {
namespace {

RunRows noRowsOf(const TablePtr& table, const Label& label) {
    const std::size_t count = table->rowCount();
    ScoreMatrix scores(count, label.classCount());
    for (Scores& column : scores.columns)
        std::ranges::fill(column, NAN);
    return {table, {}, Buffer<std::int32_t>(count, -1), Buffer<std::int32_t>(count, -1), std::move(scores)};
}

void addRows(RunRows& all, const LabelledRows& added, const ScoredRowsPtr& scored, std::int32_t part) {
    const auto middle = all.rows.insert(all.rows.end(), added.rows.begin(), added.rows.end());
    std::ranges::inplace_merge(all.rows, middle);
    for (std::size_t index = 0; index < added.rows.size(); ++index) {
        all.labels[added.rows[index]] = added.classes[index];
        all.parts[added.rows[index]] = part;
    }
    if (scored && scored->many)
        all.scores.place(scored->rows, scored->many->scores);
    else if (scored)
        all.scores.place(scored->rows, ScoreMatrix(scored->scores));
}

} // namespace

std::vector<RunRows> rowsOfRun(const Run& run) {
    const Dataset& data = *run.data;
    std::vector<RunRows> all;
    all.push_back(noRowsOf(data.train.table, data.label));
    addRows(all.back(), data.train, !run.folds.empty() ? run.test : run.train, run.folds.empty() ? 0 : -1);
    for (std::int32_t fold = 0; fold < std::ssize(run.folds); ++fold)
        for (const Row row : run.folds[fold].test->rows)
            all.back().parts[row] = fold;
    if (run.recipe.validation.kind == ValidationKind::TestFile)
        all.push_back(noRowsOf(data.test->table, data.label));
    if (data.test)
        addRows(all.back(), *data.test, run.test, 1);
    return all;
}

Column partColumn(const Run& run, const RunRows& rows) {
    if (run.folds.empty())
        return Column::ofCategories(partName(run), rows.parts, {"train", "test"});
    QStringList folds;
    for (std::size_t fold = 1; fold <= run.folds.size(); ++fold)
        folds << QString::number(fold);
    return Column::ofCategories(partName(run), rows.parts, folds);
}

QString partName(const Run& run) {
    return freeName(!run.folds.empty() ? "fold" : "split", tablesOf(run));
}

QString freeName(const QString& wanted, const std::vector<TablePtr>& tables) {
    const auto holdsIt = [&](const TablePtr& table) {
        return std::ranges::any_of(table->columns(), [&](const Column& column) {
            return column.name.trimmed().compare(wanted, Qt::CaseInsensitive) == 0;
        });
    };
    return std::ranges::any_of(tables, holdsIt) ? freeName("cutpoint_" + wanted, tables) : wanted;
}

std::vector<TablePtr> tablesOf(const Run& run) {
    return {run.data->train.table, run.data->test ? run.data->test->table : run.data->train.table};
}

} // namespace cutpoint
