#include "core/data/label.h"

#include "core/base/text.h"
#include "core/data/label_classes.h"
#include "core/data/label_guess.h"
#include "core/data/missing.h"
#include "core/data/remedies.h"
#include "core/experiment/keys.h"

#include <QSet>

#include <algorithm>
#include <cmath>
#include <limits>

namespace cutpoint {
namespace {

bool spellsMissing(const QString& value) {
    return isMissingNumber(value.toStdString());
}

QStringList textsOf(const std::vector<ValueCount>& values) {
    QStringList texts;
    for (const ValueCount& value : values)
        texts << value.text;
    return texts;
}

/// `spellingKey` for the values of one column. Codes such as 1.1 and 1.10 stay apart where a category has both.
class ClassKey {
public:
    explicit ClassKey(const Column& column) {
        if (!column.coded())
            return;
        QHash<QString, QString> spellings;
        for (const QString& level : column.coded()->levels) {
            const double number = level.contains('.') ? level.toDouble() : 0;
            if (!std::isfinite(number) || number == std::floor(number))
                continue;
            const QString key = spellingKey(level);
            if (spellings.value(key, level.trimmed()) != level.trimmed())
                ambiguous_ << key;
            spellings[key] = level.trimmed();
        }
    }

    QString operator()(const QString& value) const {
        const QString key = spellingKey(value);
        return ambiguous_.contains(key) ? value.trimmed() : key;
    }

private:
    QSet<QString> ambiguous_;
};

template <class Key>
QSet<QString> spellingKeys(const QStringList& values, const Key& keyOf) {
    QSet<QString> keys;
    for (const QString& value : values)
        keys << keyOf(value);
    return keys;
}

Label labelOfValues(const Table& table, const Column& column, const LabelSettings& settings) {
    if (!settings.classes.empty())
        return labelOfClasses(column.name, settings.classes);
    const std::vector<ValueCount> values = classValues(column, table.rowCount());
    if (values.size() < 2) {
        const QString message =
            values.empty() ? Text::tr("The label %1 is empty. Choose another column.").arg(quoted(column.name))
                           : Text::tr("The label %1 has one class only, %2. Choose a column with two or more values.")
                                 .arg(quoted(column.name), quoted(values.front().text));
        throw InputError(message, remedies::chooseLabel());
    }
    if (settings.positive.isEmpty() && values.size() > 2)
        return labelOfEveryValue(table, column, values);
    Label label{column.name, settings.positive};
    if (label.positiveValues.isEmpty())
        label.positiveValues << guessPositive(column, values.front(), values.back());
    QStringList negatives = textsOf(values);
    const ClassKey keyOf(column);
    for (QString& positive : label.positiveValues) {
        const auto spelt = std::ranges::find(negatives, keyOf(positive), keyOf);
        if (spelt != negatives.end())
            positive = negatives.takeAt(spelt - negatives.begin());
    }
    label.positiveName = label.positiveValues.join(", ");
    label.positive = column.name + " = " + label.positiveName;
    label.negativeName = negatives.size() == 1 ? negatives.front() : Text::tr("not %1").arg(label.positiveName);
    label.positiveCell = label.positiveValues.front();
    label.negativeCell = negatives.value(0);
    return label;
}

Label labelOfCut(const Column& column, std::size_t rows, double cut) {
    const auto [low, high] = summarise(column, rows, 1).range.value_or(std::pair(cut, cut));
    return {.column = column.name,
            .cut = cut,
            .positive = column.name + " > " + QString::number(cut, 'g', 15),
            .positiveName = "> " + formatNumber(cut, 6),
            .negativeName = "≤ " + formatNumber(cut, 6),
            .positiveCell = formatExact(high > cut ? high : cut + std::max(1.0, std::abs(cut))),
            .negativeCell = formatExact(std::min(low, cut))};
}

/// The cells, as `Column::value` gives them, that are spelt like one of the values. They rise.
std::vector<double> cellsSpeltLike(const Column& column, const QStringList& values) {
    const ClassKey keyOf(column);
    const QSet<QString> keys = spellingKeys(values, keyOf);
    std::vector<double> cells;
    if (const CodedCells* coded = column.coded()) {
        for (qsizetype level = 0; level < coded->levels.size(); ++level)
            if (keys.contains(keyOf(coded->levels[level])))
                cells.push_back(static_cast<double>(level));
        return cells;
    }
    for (const QString& key : keys) {
        bool isNumber = false;
        if (const double number = key.toDouble(&isNumber); isNumber && !std::isnan(number))
            cells.push_back(number);
    }
    std::ranges::sort(cells);
    return cells;
}

/// The levels of a column that stand for no label.
QStringList unanswered(const Label& label, const Column& column) {
    QStringList levels;
    if (column.coded() && label.negativeName == label.negativeCell && !spellsMissing(label.negativeName) &&
        label.positiveValues.size() == 1 && areYesAndNo(label.positiveName, label.negativeName))
        std::ranges::copy_if(column.coded()->levels, std::back_inserter(levels), spellsMissing);
    levels.removeAll(label.positiveName);
    return levels;
}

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

void refuseThirdValue(const Label& label, const Table& table, const Table& testTable) {
    const QStringList known = textsOf(classValues(table.column(label.column), table.rowCount()));
    if (known.size() != 2)
        return;
    const QSet<QString> keys = spellingKeys(known + unanswered(label, testTable.column(label.column)), spellingKey);
    QStringList unknown;
    for (const ValueCount& value : labelValues(testTable.column(label.column), testTable.rowCount()))
        if (value.count > 0 && !keys.contains(spellingKey(value.text)))
            unknown << value.text;
    if (!unknown.isEmpty())
        throw InputError(Text::tr("In %1 the label %2 has %3, but in the training rows only %4. List every positive "
                                  "value (label.positive); all others are then negative.")
                             .arg(testTable.name, quoted(label.column), quotedList(unknown), quotedList(known)),
                         Remedy{Text::tr("Choose the positive values"), keys::labelPositive});
}

LabelledRows rowsByClass(const Label& label, const TablePtr& table, RowSpan rows) {
    const Column& column = table->column(label.column);
    std::vector<std::pair<double, std::uint8_t>> classOfCell;
    for (int id = 0; id < label.classCount(); ++id)
        for (const double cell : cellsSpeltLike(column, label.classes[id]))
            classOfCell.emplace_back(cell, id);
    std::ranges::sort(classOfCell);

    const Buffer<double> cells = column.values(rows);
    LabelledRows labelled{table};
    std::vector<std::uint8_t> ids;
    for (std::size_t index = 0; index < rows.size(); ++index) {
        const auto found =
            std::ranges::lower_bound(classOfCell, cells[index], {}, [](const auto& entry) { return entry.first; });
        if (found != classOfCell.end() && found->first == cells[index]) {
            labelled.rows.push_back(rows[index]);
            ids.push_back(found->second);
        }
    }
    labelled.classes = {std::move(ids), label.classCount()};
    return labelled;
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
    QStringList unknown;
    for (const ValueCount& value : labelValues(testTable->column(label.column), testTable->rowCount()))
        if (value.count > 0 && !keys.contains(keyOf(value.text)))
            unknown << value.text;
    if (!unknown.isEmpty())
        throw InputError(Text::tr("In %1 the label %2 has %3, which no training row has. List the classes "
                                  "(label.classes); rows of any other value are then left out.")
                             .arg(testTable->name, quoted(label.column), quotedList(unknown)),
                         remedy);
}

} // namespace

LabelledRows LabelledRows::at(RowSpan positions) const {
    LabelledRows chosen{table, Rows(positions.size()), classes.at(positions), groups, times};
    std::ranges::transform(positions, chosen.rows.begin(), [&](Row position) { return rows[position]; });
    return chosen;
}

std::vector<ValueCount> classValues(const Column& column, std::size_t rows, std::size_t most) {
    std::vector<ValueCount> values = labelValues(column, rows, most);
    if (values.size() != 2)
        std::erase_if(values, [](const ValueCount& value) { return value.count == 0; });
    std::vector<ValueCount> answers = values;
    std::erase_if(answers, [](const ValueCount& value) { return spellsMissing(value.text); });
    return answers.size() == 2 && areYesAndNo(answers[0].text, answers[1].text) ? answers : values;
}

// Gives up at a third value, which most columns show at once.
bool hasTwoValues(const Column& column, std::size_t rows) {
    if (column.type == ColumnType::Category && std::ranges::any_of(column.coded()->levels, spellsMissing))
        return classValues(column, rows).size() == 2;
    const ClassKey keyOf(column);
    std::vector<double> seen;
    QSet<QString> keys;
    for (Row row = 0; row < rows && keys.size() <= 2; ++row) {
        const double value = column.value(row);
        if (!std::isnan(value) && std::ranges::find(seen, value) == seen.end()) {
            seen.push_back(value);
            keys << keyOf(column.text(row));
        }
    }
    return keys.size() == 2;
}

const Column& labelColumn(const Table& table, const LabelSettings& settings) {
    return settings.column.isEmpty() ? guessLabelColumn(table) : table.column(settings.column);
}

QString spellingKey(const QString& value) {
    const QString trimmed = value.trimmed();
    bool isNumber = false;
    const double number = trimmed.toDouble(&isNumber);
    if (isNumber && std::abs(number) < 0x1p53) // longer codes would lose digits
        return formatExact(number + 0.0);
    return trimmed.normalized(QString::NormalizationForm_C).toCaseFolded();
}

std::vector<ValueCount> labelValues(const Column& column, std::size_t rows, std::size_t most) {
    if (column.isNumeric())
        return distinctValues(column, rows, most);
    std::vector<ValueCount> merged;
    QHash<QString, std::size_t> places;
    const ClassKey keyOf(column);
    for (const ValueCount& spelling : distinctValues(column, rows, std::numeric_limits<std::size_t>::max())) {
        const QString key = keyOf(spelling.text);
        if (const auto place = places.constFind(key); place != places.cend()) {
            merged[*place].count += spelling.count;
        } else if (merged.size() < most) {
            places.insert(key, merged.size());
            merged.push_back({spelling.text.trimmed(), spelling.count});
        }
    }
    return merged;
}

std::optional<double> cutOf(const Column& column, RowSpan rows, const LabelSettings& settings) {
    if (settings.aboveQuantile)
        return quantile(column.values(rows), *settings.aboveQuantile);
    if (settings.aboveZ) {
        const NumberSummary summary = summariseRows(column, rows);
        return summary.mean + *settings.aboveZ * summary.deviation;
    }
    return settings.above;
}

Label settleLabel(const Table& table, RowSpan rows, const LabelSettings& settings) {
    const Column& column = labelColumn(table, settings);
    const std::optional<double> cut = cutOf(column, rows, settings);
    if (!cut)
        return labelOfValues(table, column, settings);
    if (!column.isNumeric())
        throw InputError(Text::tr("The label %1 does not hold numbers, so it cannot be cut. Choose its positive values "
                                  "instead (label.positive).")
                             .arg(quoted(column.name)),
                         remedies::choosePositiveClass());
    return labelOfCut(column, table.rowCount(), *cut);
}

LabelledRows labelRows(const Label& label, const TablePtr& table) {
    return labelRows(label, table, table->allRows());
}

LabelledRows labelRows(const Label& label, const TablePtr& table, RowSpan rows) {
    const Column& column = table->column(label.column);
    if (!label.classes.empty())
        return rowsByClass(label, table, rows);
    const std::vector<double> positives = cellsSpeltLike(column, label.positiveValues);
    const std::vector<double> gaps = cellsSpeltLike(column, unanswered(label, column));
    const Buffer<double> cells = column.values(rows);
    LabelledRows labelled{table};
    labelled.rows.reserve(rows.size());
    std::vector<std::uint8_t> ids;
    ids.reserve(rows.size());
    for (std::size_t index = 0; index < rows.size(); ++index) {
        const double cell = cells[index];
        if (std::isnan(cell) || std::ranges::binary_search(gaps, cell))
            continue;
        labelled.rows.push_back(rows[index]);
        ids.push_back(label.cut ? cell > *label.cut : std::ranges::binary_search(positives, cell));
    }
    labelled.classes = {std::move(ids), 2};
    return labelled;
}

void checkLabelValues(const Label& label, const LabelSettings& settings, const Table& table, const Table* testTable) {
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
