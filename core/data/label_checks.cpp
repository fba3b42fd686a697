#include "core/data/label_checks.h"

#include "core/base/text.h"
#include "core/data/remedies.h"
#include "core/experiment/keys.h"

#include <QMap>

#include <algorithm>

namespace cutpoint {
namespace {

bool occurs(const Table& table, const QString& name, const QString& value) {
    const Column& column = table.column(name);
    const std::vector<double> cells = cellsSpeltLike(column, {value});
    if (cells.empty() || column.coded())
        return !cells.empty();
    for (Row row = 0; row < table.rowCount(); ++row)
        if (column.value(row) == cells.front())
            return true;
    return false;
}

void requireValue(const Label& label, const QString& value, const Table& table, const Table* testTable,
                  const Remedy& remedy) {
    if (!occurs(table, label.column, value) && !(testTable && occurs(*testTable, label.column, value)))
        throw InputError(Text::tr("The label %1 never has the value %2. Its values are %3.")
                             .arg(quoted(label.column), quoted(value),
                                  quotedList(textsOf(classValues(table.column(label.column), table.rowCount())), 10)),
                         remedy);
}

/// The values that occur in a table's label and whose keys are not `known`.
template <class Key>
QStringList unknownValues(const Label& label, const Table& table, const QSet<QString>& known, const Key& keyOf) {
    QStringList unknown;
    for (const ValueCount& value : labelValues(table.column(label.column), table.rowCount()))
        if (value.count > 0 && !known.contains(keyOf(value.text)))
            unknown << value.text;
    return unknown;
}

void refuseThirdValue(const Label& label, const Table& table, const Table& testTable) {
    const QStringList known = textsOf(classValues(table.column(label.column), table.rowCount()));
    if (known.size() != 2)
        return;
    QSet<QString> keys;
    for (const QString& value : known + unlabelledLevels(label, testTable.column(label.column)))
        keys << spellingKey(value);
    const QStringList unknown = unknownValues(label, testTable, keys, spellingKey);
    if (!unknown.isEmpty())
        throw InputError(Text::tr("In %1 the label %2 has %3, but in the training rows only %4. List every positive "
                                  "value (label.positive); all others are then negative.")
                             .arg(testTable.name, quoted(label.column), quotedList(unknown), quotedList(known)),
                         Remedy{Text::tr("Choose the positive values"), keys::labelPositive});
}

/// ">50K" and ">50K." are almost surely one value. A wrong label spoils every result, so the user has to say so.
void refuseStopsBetweenClasses(const Label& label, const Table& table, const Table* testTable) {
    QMap<QString, QString> spellings;
    for (const Table* rows : {&table, testTable})
        if (const CodedCells* cells = rows ? rows->column(label.column).coded() : nullptr)
            for (const QString& level : cells->levels)
                spellings.insert(spellingKey(level), level);
    const auto isPositive = [&](const QString& key) {
        return std::ranges::count(label.positiveValues, key, spellingKey) > 0;
    };
    for (const auto& [key, value] : spellings.asKeyValueRange()) {
        const QString bare = withoutFinalStop(key);
        if (bare == key || !spellings.contains(bare) || (label.classes.empty() && isPositive(key) == isPositive(bare)))
            continue;
        const QString cause = Text::tr("The label %1 has both %2 and %3, which differ only in a final full stop.")
                                  .arg(quoted(label.column), quoted(spellings.value(bare)), quoted(value));
        if (label.classes.empty())
            throw InputError(cause + ' ' +
                                 Text::tr("List both as positive (label.positive), or rename one (data.columns)."),
                             remedies::choosePositiveClass());
        throw InputError(cause + ' ' + Text::tr("Make them one class (label.classes), or rename one (data.columns)."),
                         remedies::chooseClasses());
    }
}

/// Unless the user listed the classes, a test file may have no others than the training table.
void checkClasses(const Label& label, bool listed, const Table& table, const Table* testTable) {
    const Remedy remedy = remedies::chooseClasses();
    const ClassKey keyOf(table.column(label.column));
    QSet<QString> keys;
    for (const QStringList& values : label.classes)
        for (const QString& value : values) {
            if (keys.contains(keyOf(value)))
                throw InputError(Text::tr("label.classes lists %1 twice.").arg(quoted(value)), remedy);
            keys << keyOf(value);
            if (listed)
                requireValue(label, value, table, testTable, remedy);
        }
    if (QStringList names = label.classNames(); names.removeDuplicates() > 0)
        throw InputError(
            Text::tr("Two classes of label.classes would have the same name. Merge them, or leave one out."), remedy);
    if (listed || !testTable)
        return;
    const QStringList unknown = unknownValues(label, *testTable, keys, keyOf);
    if (!unknown.isEmpty())
        throw InputError(Text::tr("In %1 the label %2 has %3, which no training row has. List the classes "
                                  "(label.classes); rows of any other value are then left out.")
                             .arg(testTable->name, quoted(label.column), quotedList(unknown)),
                         remedy);
}

} // namespace

void checkLabelValues(const Label& label, const LabelSettings& settings, const Table& table, const Table* testTable) {
    if (!label.cut && settings.classes.empty())
        refuseStopsBetweenClasses(label, table, testTable);
    if (!label.classes.empty()) {
        checkClasses(label, !settings.classes.empty(), table, testTable);
        return;
    }
    for (const QString& value : label.positiveValues)
        requireValue(label, value, table, testTable, remedies::choosePositiveClass());
    if (testTable && !label.cut && !settings.positiveIsList && settings.positive.size() < 2)
        refuseThirdValue(label, table, *testTable);
}

} // namespace cutpoint
