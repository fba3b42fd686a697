#include "core/data/label_values.h"

#include "core/data/label_guess.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace cutpoint {

ClassKey::ClassKey(const Column& column) {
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

QString ClassKey::operator()(const QString& value) const {
    const QString key = spellingKey(value);
    return ambiguous_.contains(key) ? value.trimmed() : key;
}

std::vector<ValueCount> labelValues(const Column& column, std::size_t rows, std::size_t maxValues) {
    if (column.isNumeric())
        return distinctValues(column, rows, maxValues);
    std::vector<ValueCount> merged;
    QHash<QString, std::size_t> places;
    const ClassKey keyOf(column);
    for (const ValueCount& spelling : distinctValues(column, rows, std::numeric_limits<std::size_t>::max())) {
        const QString key = keyOf(spelling.text);
        if (const auto place = places.constFind(key); place != places.cend()) {
            merged[*place].count += spelling.count;
        } else if (merged.size() < maxValues) {
            places.insert(key, merged.size());
            merged.push_back({spelling.text.trimmed(), spelling.count});
        }
    }
    return merged;
}

std::vector<ValueCount> classValues(const Column& column, std::size_t rows, std::size_t maxValues) {
    std::vector<ValueCount> values = labelValues(column, rows, maxValues);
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

QStringList textsOf(const std::vector<ValueCount>& values) {
    QStringList texts;
    for (const ValueCount& value : values)
        texts << value.text;
    return texts;
}

std::vector<double> cellsSpeltLike(const Column& column, const QStringList& values) {
    const ClassKey keyOf(column);
    QSet<QString> keys;
    for (const QString& value : values)
        keys << keyOf(value);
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

} // namespace cutpoint
