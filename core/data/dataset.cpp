#include "core/data/dataset.h"

#include "core/base/text.h"
#include "core/base/warning_codes.h"
#include "core/data/class_checks.h"
#include "core/data/clusters.h"
#include "core/data/column_checks.h"
#include "core/data/column_remedies.h"
#include "core/data/groups.h"
#include "core/data/label_checks.h"
#include "core/data/remedies.h"
#include "core/data/time_splits.h"
#include "core/experiment/keys.h"

#include <algorithm>
#include <cmath>

namespace cutpoint {
namespace {

void addWarnings(Dataset& data, const Warnings& added) {
    data.warnings.insert(data.warnings.end(), added.begin(), added.end());
}

/// The rows that have all these cells. A column with no cells at all is for the encoder to set aside.
Rows completeRows(const Table& table, const QStringList& columns) {
    Rows rows = table.allRows();
    std::vector<bool> incomplete(columns.isEmpty() ? 0 : rows.size());
    for (const QString& name : columns) {
        const Column& column = table.column(name);
        const std::size_t missing = summarise(column, rows.size(), 1).missing;
        if (missing == 0 || (missing == rows.size() && columns.size() > 1))
            continue;
        for (const Row row : rows)
            incomplete[row] = incomplete[row] || std::isnan(column.value(row));
    }
    if (!columns.isEmpty())
        std::erase_if(rows, [&](Row row) { return incomplete[row]; });
    return rows;
}

/// The rows of one table that can be used, once its columns have been checked.
Rows usableRows(const Table& table, const Dataset& data, const Recipe& recipe, const InputKind& input) {
    refuseStrays(table, table.column(data.label.column), recipe.data);
    if (input.source != InputKind::Source::Nothing)
        for (const QString& name : data.features)
            refuseStrays(table, table.column(name), recipe.data);
    const bool drops = recipe.features.missing == MissingPolicy::Drop || input.source == InputKind::Source::Column;
    return completeRows(table, drops ? data.features : QStringList());
}

LabelledRows labelAndCount(const TablePtr& table, const Rows& usable, Dataset& data) {
    LabelledRows labelled = labelRows(data.label, table, usable);
    if (const std::size_t dropped = table->rowCount() - usable.size())
        data.warnings.push_back(
            {warning_codes::missingValues,
             Text::tr("Rows of %1 left out for a missing value: %2.").arg(table->name, formatCount(dropped))});
    if (const std::size_t unlabelled = usable.size() - labelled.rows.size())
        data.warnings.push_back(
            {warning_codes::missingLabel,
             (data.label.classes.empty() ? Text::tr("Rows of %1 left out for having no label: %2.")
                                         : Text::tr("Rows of %1 left out for having none of the classes: %2."))
                 .arg(table->name, formatCount(unlabelled))});
    data.leftOut += table->rowCount() - labelled.rows.size();
    return labelled;
}

void leaveOutUntimed(Dataset& data) {
    LabelledRows& train = data.train;
    Rows timed;
    for (Row position = 0; position < train.rows.size(); ++position)
        if (!std::isnan(train.times->of[train.rows[position]]))
            timed.push_back(position);
    const std::size_t untimed = train.rows.size() - timed.size();
    const QString column = quoted(train.times->column);
    if (timed.empty())
        throw InputError(
            Text::tr("No usable row has a value of %1. Choose another time (validation.time).").arg(column),
            Remedy{Text::tr("Choose the time"), keys::validationTime});
    if (untimed > 0)
        data.warnings.push_back({warning_codes::missingTime,
                                 Text::tr("Rows left out for having no %1: %2.").arg(column, formatCount(untimed))});
    data.leftOut += untimed;
    train = train.at(timed);
}

/// NA among other classes may be North America, or the way in which R writes no label.
void noteDoubtfulNegatives(Dataset& data, const DataSource& source) {
    const LabelledRows& train = data.train;
    const Column& column = train.table->column(data.label.column);
    const CodedCells* coded = column.coded();
    if (!coded || !data.label.classes.empty() || data.label.negativeName == data.label.negativeCell)
        return;
    QStringList doubtful;
    for (const QString& level : coded->levels)
        if (spellsMissing(level) && !data.label.positiveValues.contains(level))
            doubtful << level;
    if (!doubtful.isEmpty())
        data.warnings.push_back(
            {warning_codes::doubtfulLabel,
             Text::tr("Rows whose label reads %1 count as negative. If that means no label, treat it as missing "
                      "(data.columns).")
                 .arg(quotedList(doubtful)),
             treatAsMissing(doubtful, *train.table, column, source)});
}

void noteGuessedLabel(Dataset& data, const LabelSettings& settings) {
    if (settings.column.isEmpty() && data.label.column != data.train.table->ownLabel)
        data.warnings.insert(data.warnings.begin(),
                             {warning_codes::guessedLabel,
                              Text::tr("The label is taken to be %1.").arg(quoted(data.label.column)),
                              remedies::chooseLabel()});
}

void noteGroups(Dataset& data, const ValidationSettings& validation) {
    const auto& groups = data.train.groups;
    if (!groups || !validation.group.isEmpty())
        return;
    if (data.train.times) {
        data.warnings.push_back({warning_codes::groupedRows,
                                 Text::tr("Splits go by time alone, so one %1 may have rows on both sides "
                                          "(validation.group).")
                                     .arg(quoted(groups->column)),
                                 Remedy{Text::tr("Test on new ones only"), keys::validationGroup, groups->column}});
        return;
    }
    const std::size_t count = groupCount(data.train);
    const QString message =
        groups->column.isEmpty()
            ? Text::tr("Copies of a row stay on one side of every split (validation.group). Rows that are copies: %1.")
                  .arg(formatCount(data.train.rows.size() - count))
            : Text::tr("Rows with the same %1 stay on one side of every split (validation.group). Groups: %2.")
                  .arg(quoted(groups->column), formatCount(count));
    data.warnings.push_back(
        {warning_codes::groupedRows, message, Remedy{Text::tr("Split them freely"), keys::validationGroup, noGroup}});
}

void requireFeatures(const Dataset& data) {
    if (!data.features.isEmpty())
        return;
    QStringList sentences{Text::tr("There is no feature to learn from.")};
    for (const Warning& warning : data.warnings)
        if (warning.code == warning_codes::identifierColumn || warning.code == warning_codes::textColumn)
            sentences << warning.message;
    sentences << Text::tr("Choose at least one column other than the label (features.columns).");
    throw InputError(sentences.join(' '), remedies::chooseFeatures());
}

void holdOut(Dataset& data, const Recipe& recipe) {
    const Split split = Splitter(recipe).holdout(data.train, recipe.validation.testFraction);
    LabelledRows train = data.train.at(split.train);
    LabelledRows test = data.train.at(split.test);
    if (recipe.label.aboveQuantile || recipe.label.aboveZ) {
        // The cut on all rows only stratified the split; the one that counts is found on the training rows.
        const TablePtr& table = data.train.table;
        data.label = settleLabel(*table, train.rows, recipe.label);
        train = labelRows(data.label, table, train.rows);
        test = labelRows(data.label, table, test.rows);
        train.groups = test.groups = data.train.groups;
        train.times = test.times = data.train.times;
    }
    if (!data.label.hasManyClasses() && train.classes.rarest() == 0 && !recipe.validation.shuffle)
        throw InputError(Text::tr("The first %1 rows hold one class only of %2. Shuffle the rows (validation.shuffle).")
                             .arg(formatCount(train.rows.size()), quoted(data.label.column)),
                         remedies::shuffleRows());
    data.train = std::move(train);
    requireTwoClasses(data, recipe);
    if (test.rows.empty())
        data.warnings.push_back({warning_codes::noHeldOutRows, Text::tr("There are too few rows to hold any out.")});
    else
        data.test = std::move(test);
}

/// A test file's columns are given the training file's types, so nothing is guessed of them when it is read.
Table withIdentifiersOf(const Table& training, const Table& test) {
    std::vector<Column> columns = test.columns();
    for (Column& column : columns)
        if (const Column* known = training.find(column.name))
            column.identifier = known->identifier && !known->ignored;
    return test.withColumns(std::move(columns), test.rowCount());
}

void addTestFile(Dataset& data, const TablePtr& table, const Recipe& recipe, const InputKind& input) {
    addWarnings(data, table->warnings);
    data.test = labelAndCount(table, usableRows(*table, data, recipe, input), data);
    data.test->groups = columnGroups(withIdentifiersOf(*data.train.table, *table), data.label.column,
                                     data.train.groups ? data.train.groups->column : recipe.validation.group);
    if (data.test->rows.empty())
        throw InputError(Text::tr("%1 has no usable row with a label in %2. Choose another test file.")
                             .arg(table->name, quoted(data.label.column)),
                         Remedy{Text::tr("Choose the test file"), keys::validationDataFile});
}

} // namespace

Dataset makeDataset(const TablePtr& table, const TablePtr& testTable, const Recipe& recipe, const InputKind& input) {
    Dataset data{.label = {labelColumn(*table, recipe.label).name}, .warnings = table->warnings};
    if (data.label.column == table->repeatedBy)
        throw InputError(Text::tr("The counts %1 cannot also be the label. Choose another label (label.column).")
                             .arg(quoted(data.label.column)),
                         remedies::chooseLabel());
    addWarnings(data, missingCodeNotes(*table, recipe.data));
    const auto groups = findGroups(*table, data.label.column, recipe.validation);
    data.features = chosenFeatures(*table, data.label.column, recipe, input);
    if (!recipe.features.columns && input.source != InputKind::Source::Column)
        addWarnings(data, unusedColumnNotes(*table, data.label.column, data.features, recipe.validation.time));

    const Rows usable = usableRows(*table, data, recipe, input);
    data.label = settleLabel(*table, usable, recipe.label);
    checkLabelValues(data.label, recipe.label, *table, testTable.get());
    data.train = labelAndCount(table, usable, data);
    data.train.groups = groups;
    data.train.times = findTimes(*table, data.label.column, recipe);
    if (data.train.times)
        leaveOutUntimed(data);
    noteGuessedLabel(data, recipe.label);
    noteGroups(data, recipe.validation);
    requireTwoClasses(data, recipe);
    noteDoubtfulNegatives(data, recipe.data);
    if (input.source != InputKind::Source::Nothing)
        requireFeatures(data);

    if (testTable)
        addTestFile(data, testTable, recipe, input);
    else if (recipe.validation.kind == ValidationKind::Holdout)
        holdOut(data, recipe);
    noteOneClassHeldOut(data, recipe.validation);
    noteFewHeldOut(data, recipe.validation);
    // Examples are known to be sound, and pixels are neither codes nor slips.
    if (input.usesFeatures() && recipe.data.example == Example::None && !table->imageSize.isValid())
        addWarnings(data, checkFeatures(data, recipe));
    if (data.label.hasManyClasses())
        checkManyClasses(data, recipe);
    return data;
}

} // namespace cutpoint
