#include "core/data/dataset.h"

#include "core/base/text.h"
#include "core/base/warning_codes.h"
#include "core/data/class_checks.h"
#include "core/data/clusters.h"
#include "core/data/column_checks.h"
#include "core/data/column_remedies.h"
#include "core/data/groups.h"
#include "core/data/missing.h"
#include "core/data/time_splits.h"
#include "core/experiment/keys.h"

#include <algorithm>
#include <cmath>

namespace cutpoint {
namespace {

void addWarnings(Dataset& data, const Warnings& added) {
    data.warnings.insert(data.warnings.end(), added.begin(), added.end());
}

bool describesRows(const Column& column) {
    return !column.identifier && (column.type == ColumnType::Number || column.type == ColumnType::Category);
}

/// Whether a formula ties a column to the label, which it would then give away.
bool sharesFormula(const Column& column, const Column& label) {
    const auto isBehindLabel = [&](const QString& name) { return label.computedFrom.contains(name); };
    return isBehindLabel(column.name) || column.computedFrom.contains(label.name) ||
           std::ranges::any_of(column.computedFrom, isBehindLabel);
}

void noteUnusedColumns(const Table& table, Dataset& data, const ValidationSettings& validation) {
    const Column& label = table.column(data.label.column);
    const Column* time = table.find(validation.time);
    QStringList identifiers;
    QStringList texts;
    QStringList tied;
    for (const Column& column : table.columns()) {
        if (column.ignored || &column == &label || &column == time || data.features == QStringList{column.name})
            continue;
        if (!describesRows(column))
            (column.identifier ? identifiers : texts) << column.name;
        else if (sharesFormula(column, label))
            tied << column.name;
    }
    const Remedy remedy{Text::tr("Choose the features"), keys::featuresColumns};
    if (!tied.isEmpty())
        data.warnings.push_back(
            {warning_codes::redundantColumn,
             Text::tr("Left out of the features, since a formula ties them to the label: %1.").arg(quotedList(tied)),
             remedy});
    if (!identifiers.isEmpty())
        data.warnings.push_back({warning_codes::identifierColumn,
                                 Text::tr("Left out of the features, as identifiers: %1.").arg(quotedList(identifiers)),
                                 remedy});
    if (!texts.isEmpty())
        data.warnings.push_back(
            {warning_codes::textColumn,
             Text::tr("Left out of the features, as dates or free text: %1.").arg(quotedList(texts)), remedy});
}

QString scoreColumn(const Table& table, const QString& label, const QString& name) {
    const Remedy remedy{Text::tr("Choose the column of scores"), keys::modelColumn};
    const Column& column = table.column(name);
    if (!column.isNumeric() || column.name == label)
        throw InputError(
            Text::tr("The scores must be a column of numbers other than the label, and %1 is not. Choose another.")
                .arg(quoted(column.name)),
            remedy);
    return column.name;
}

QStringList chosenFeatures(const Table& table, const QString& label, const Recipe& recipe, const InputKind& input) {
    if (input.source == InputKind::Source::Column)
        return {scoreColumn(table, label, input.column)};
    if (!recipe.features.columns)
        return defaultFeatures(table, label, recipe.validation.group, recipe.validation.time);
    QStringList features;
    for (const QString& name : *recipe.features.columns)
        if (const Column& column = table.column(name); column.name != label && !column.ignored)
            features << column.name;
    features.removeDuplicates();
    return features;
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
        if (isMissingNumber(level.toStdString()) && !data.label.positiveValues.contains(level))
            doubtful << level;
    if (!doubtful.isEmpty())
        data.warnings.push_back(
            {warning_codes::doubtfulLabel,
             Text::tr("Rows whose label reads %1 count as negative. If that means no label, treat it as missing "
                      "(data.columns).")
                 .arg(quotedList(doubtful)),
             treatAsMissing(doubtful, *train.table, column, source)});
}

void noteOneClassHeldOut(Dataset& data, const ValidationSettings& validation) {
    if (data.label.hasManyClasses() || !data.test || data.test->classes.rarest() > 0)
        return;
    const QString& absent = data.test->classes.counts()[1] == 0 ? data.label.positiveName : data.label.negativeName;
    Warning warning{warning_codes::oneClassHeldOut,
                    Text::tr("No held-out row has the class %1, so their AUC is undefined.").arg(quoted(absent)) + " "};
    if (validation.kind == ValidationKind::TestFile) {
        warning.message += Text::tr("Choose a test file that has both classes.");
    } else if (data.train.classes.rarest() == 1) {
        warning.message += Text::tr("Its only row is needed for training. Add rows of that class.");
    } else if (validation.shuffle) {
        warning.message += Text::tr("Hold out more rows (validation.test_fraction).");
    } else {
        warning.message += Text::tr("Shuffle the rows (validation.shuffle).");
        warning.remedy = Remedy{Text::tr("Shuffle the rows"), keys::validationShuffle, true};
    }
    data.warnings.push_back(warning);
}

void noteFewHeldOut(Dataset& data, const ValidationSettings& validation) {
    constexpr std::size_t enoughRows = 20;
    if (validation.kind != ValidationKind::Holdout || !data.test)
        return;
    const std::size_t held = data.test->classes.rarest();
    if (held > 0 && held < enoughRows && held + data.train.classes.rarest() >= 5)
        data.warnings.push_back({warning_codes::fewHeldOut,
                                 Text::tr("Held-out rows of the rarest class: %1, so the results are rough. Five folds "
                                          "would test every row (validation.kind).")
                                     .arg(formatCount(held)),
                                 Remedy{Text::tr("Use five folds"), keys::validationKind, "kfold"}});
}

void noteGuessedLabel(Dataset& data, const LabelSettings& settings) {
    if (settings.column.isEmpty() && data.label.column != data.train.table->ownLabel)
        data.warnings.insert(data.warnings.begin(),
                             {warning_codes::guessedLabel,
                              Text::tr("The label is taken to be %1.").arg(quoted(data.label.column)),
                              Remedy{Text::tr("Choose the label"), keys::labelColumn}});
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
    throw InputError(sentences.join(' '), Remedy{Text::tr("Choose the features"), keys::featuresColumns});
}

void requireTwoClasses(const Dataset& data, const Recipe& recipe) {
    const LabelledRows& train = data.train;
    if (data.label.hasManyClasses() || train.classes.rarest() > 0)
        return;
    if (recipe.data.example == Example::Canvas)
        throw InputError(Text::tr("Paint at least one point of each class."));
    if (train.rows.size() < train.table->rowCount() && recipe.features.missing == MissingPolicy::Drop)
        throw InputError(Text::tr("Once rows with missing values are dropped, %1 does not have both classes. Fill them "
                                  "in instead (features.missing), or use fewer features.")
                             .arg(quoted(data.label.column)),
                         Remedy{Text::tr("Fill in missing values"), keys::featuresMissing, "impute"});
    const QString cause = train.classes.counts()[1] == 0
                              ? Text::tr("No usable row has %1, so there is one class only.")
                              : Text::tr("Every usable row has %1, so there is one class only.");
    throw InputError(cause.arg(data.label.positive) + " " + Text::tr("Choose another positive class or cut."),
                     Remedy{Text::tr("Choose the label"), keys::labelColumn});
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
                         Remedy{Text::tr("Shuffle the rows"), keys::validationShuffle, true});
    data.train = std::move(train);
    requireTwoClasses(data, recipe);
    if (test.rows.empty())
        data.warnings.push_back({warning_codes::noHeldOutRows, Text::tr("There are too few rows to hold any out.")});
    else
        data.test = std::move(test);
}

void addTestFile(Dataset& data, const TablePtr& table, const Recipe& recipe, const InputKind& input) {
    addWarnings(data, table->warnings);
    data.test = labelAndCount(table, usableRows(*table, data, recipe, input), data);
    if (data.train.groups)
        data.test->groups = columnGroups(*table, data.label.column, data.train.groups->column);
    if (data.test->rows.empty())
        throw InputError(Text::tr("%1 has no usable row with a label in %2. Choose another test file.")
                             .arg(table->name, quoted(data.label.column)),
                         Remedy{Text::tr("Choose the test file"), keys::validationDataFile});
}

} // namespace

QStringList defaultFeatures(const Table& table, const QString& labelColumn, const QString& groupColumn,
                            const QString& timeColumn) {
    const Column* label = table.find(labelColumn);
    const Column* group = groupColumn == noGroup ? nullptr : table.find(groupColumn);
    const Column* time = table.find(timeColumn);
    QStringList candidates;
    QStringList features;
    for (const Column& column : table.columns()) {
        if (&column == label || &column == group || &column == time || column.ignored ||
            column.name == table.ownCounts || (label && sharesFormula(column, *label)))
            continue;
        candidates << column.name;
        if (describesRows(column))
            features << column.name;
    }
    return candidates.size() == 1 ? candidates : features;
}

Dataset makeDataset(const TablePtr& table, const TablePtr& testTable, const Recipe& recipe, const InputKind& input) {
    Dataset data{.label = {labelColumn(*table, recipe.label).name}, .warnings = table->warnings};
    if (data.label.column == table->repeatedBy)
        throw InputError(Text::tr("The counts %1 cannot also be the label. Choose another label (label.column).")
                             .arg(quoted(data.label.column)),
                         Remedy{Text::tr("Choose the label"), keys::labelColumn});
    addWarnings(data, missingCodeNotes(*table, recipe.data));
    const auto groups = findGroups(*table, data.label.column, recipe.validation);
    data.features = chosenFeatures(*table, data.label.column, recipe, input);
    if (!recipe.features.columns && input.source != InputKind::Source::Column)
        noteUnusedColumns(*table, data, recipe.validation);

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

void refuseStrays(const Table& table, const Column& column, const DataSource& source) {
    if (column.strays.empty())
        return;
    QStringList words;
    for (const StrayWord& stray : column.strays)
        words << stray.text;
    const StrayWord& first = column.strays.front();
    QString message = Text::tr("%1, line %2: the column %3 holds numbers, but this cell reads %4.")
                          .arg(table.name, QString::number(first.line), quoted(column.name), quoted(first.text));
    if (column.strays.size() > 1)
        message += " " + Text::tr("Cells like it: %1.").arg(formatCount(column.strays.size()));
    throw InputError(message + " " +
                         Text::tr("Mend the file, treat such words as missing, or read the column as categories "
                                  "(data.columns)."),
                     treatAsMissing(words, table, column, source));
}

} // namespace cutpoint
