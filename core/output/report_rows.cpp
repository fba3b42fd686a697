#include "core/output/report_rows.h"

#include "core/base/text.h"
#include "core/data/edits.h"
#include "core/data/row_filter.h"
#include "core/data/table_changes.h"
#include "core/data/time_splits.h"

#include <algorithm>
#include <cmath>

namespace cutpoint {
namespace {

QString recodingSentence(const Column& column, const std::map<QString, QString>& levels) {
    std::map<QString, QStringList> byName;
    for (const auto& [value, name] : levels)
        byName[name] << value;
    constexpr std::size_t maxListedNames = 8;
    if (byName.size() > maxListedNames)
        return Text::tr("The values of %1 were renamed or merged.").arg(quoted(column.name));
    QStringList parts;
    for (const auto& [name, values] : byName)
        parts << Text::tr("%1 became %2").arg(quotedList(values), name.isEmpty() ? Text::tr("missing") : quoted(name));
    return Text::tr("In %1, %2.").arg(quoted(column.name), parts.join("; "));
}

QString foldSentences(const Run& run) {
    const LabelledRows& rows = run.data->train;
    const QString count = formatCount(rows.rows.size());
    const QString folds = formatCount(run.folds.size());
    const QString whole = Text::tr("the scores were pooled; the model that is reported was learned from all rows.");
    if (rows.times)
        return Text::tr("The %1 rows were put in the order of %2, and the latest %3 were cut into folds (%4 of them). "
                        "Each fold was scored by a model learned from all earlier rows, and %5")
            .arg(count, quoted(rows.times->column), formatCount(run.test->rows.size()), folds, whole);
    if (leavesOneOut(rows, run.folds.size()))
        return (rows.groups
                    ? Text::tr("Each of the %1 groups of rows was left out in turn and scored by a model learned "
                               "from the others (leave-one-group-out), and %2")
                    : Text::tr("Each of the %1 rows was left out in turn and scored by a model learned from the "
                               "others (leave-one-out), and %2"))
            .arg(folds, whole);
    return (run.recipe.validation.shuffle ? Text::tr("The %1 rows were dealt at random into %2 stratified folds.")
                                          : Text::tr("The %1 rows were cut, in their order, into %2 stratified folds."))
               .arg(count, folds) +
           ' ' + Text::tr("Each fold was scored by a model learned from the others, and %1").arg(whole);
}

QString splitSentence(const Run& run) {
    const ValidationSettings& validation = run.recipe.validation;
    const Dataset& data = *run.data;
    const QString train = formatCount(data.train.rows.size());
    if (!run.folds.empty())
        return foldSentences(run);
    if (!run.test)
        return run.fit->family->outOfBag
                   ? Text::tr("All %1 rows were used for training, and results are out of bag.").arg(train)
                   : Text::tr("No rows were held out: results are for the %1 rows used for training.").arg(train);
    const QString test = formatCount(run.test->rows.size());
    if (validation.kind == ValidationKind::TestFile)
        return Text::tr("%1 rows were used for training, and the %2 rows of %3 for testing.")
            .arg(train, test, quoted(run.test->table->name));
    if (data.train.times) {
        const auto [first, lastTrained] = timeSpan(data.train);
        const auto [firstHeld, last] = timeSpan(*data.test);
        return Text::tr("The rows were split by %1: the earlier %2 (%3 to %4) were used for training, and the later %5 "
                        "(%6 to %7) were held out.")
            .arg(quoted(data.train.times->column), train, isolated(first), isolated(lastTrained), test,
                 isolated(firstHeld), isolated(last));
    }
    return (validation.shuffle ? Text::tr("A stratified random split gave %1 rows for training and held out %2.")
                               : Text::tr("The first %1 rows were used for training, and the last %2 were held out."))
        .arg(train, test);
}

} // namespace

QStringList changeSentences(const Run& run) {
    const DataSource& source = run.recipe.data;
    const Table& table = *run.data->train.table;
    QStringList sentences;
    for (const Column& column : table.columns()) {
        if (column.isComputed())
            sentences << Text::tr("%1 was computed as %2.").arg(quoted(column.name), isolated(column.description));
        if (const auto levels = table.asRead ? readingOf(source, table, column).levels : ColumnReading().levels;
            !levels.empty())
            sentences << recodingSentence(column, levels);
    }
    if (!source.filter.empty())
        sentences << Text::tr("Only rows where %1 were kept.").arg(describe(source.filter));
    if (!table.repeatedBy.isEmpty())
        sentences << Text::tr("Each row stood for as many cases as %1 gave.").arg(quoted(table.repeatedBy));
    if (!source.filter.empty() || !table.repeatedBy.isEmpty())
        sentences << Text::tr("That made %1 rows.").arg(formatCount(beforePainting(table).rowCount()));
    return sentences;
}

QStringList validationSentences(const Run& run) {
    QStringList sentences{splitSentence(run)};
    const auto& [table, rows, classes, groups, times] = run.data->train;
    if (times) {
        const std::size_t untimed = std::ranges::count_if(times->of, [](double time) { return std::isnan(time); });
        if (untimed > 0)
            sentences << Text::tr("Rows with no %1 (%2) were left out of this.")
                             .arg(quoted(times->column), formatCount(untimed));
        sentences << Text::tr("Any folds within the training rows also went by %1, unless those rows had too few "
                              "different times.")
                         .arg(quoted(times->column));
        if (times->newGroupsOnly)
            sentences << Text::tr("A later row was not tested if its %1 was among the training rows.")
                             .arg(quoted(groups->column));
    } else if (groups) {
        sentences << (groups->column.isEmpty() ? Text::tr("Copies of a row were kept on one side of every split.")
                                               : Text::tr("Rows with the same %1 were kept on one side of every split.")
                                                     .arg(quoted(groups->column)));
    }
    return sentences;
}

} // namespace cutpoint
