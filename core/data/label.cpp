#include "core/data/label.h"

#include "core/base/text.h"
#include "core/data/label_classes.h"
#include "core/data/label_guess.h"
#include "core/data/remedies.h"

#include <algorithm>
#include <cmath>
#include <iterator>

namespace cutpoint {
namespace {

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

/// The cut that the settings give on these rows; empty for a label of values.
std::optional<double> cutOf(const Column& column, RowSpan rows, const LabelSettings& settings) {
    if (settings.aboveQuantile)
        return quantile(column.values(rows), *settings.aboveQuantile);
    if (settings.aboveZ) {
        const NumberSummary summary = summariseRows(column, rows);
        return summary.mean + *settings.aboveZ * summary.deviation;
    }
    return settings.above;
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

} // namespace

QStringList Label::classNames() const {
    if (classes.empty())
        return {negativeName, positiveName};
    QStringList names;
    for (const QStringList& values : classes)
        names << values.join(", ");
    return names;
}

QString Label::cellOf(int id) const {
    return !classes.empty() ? classes[id].front() : id == 1 ? positiveCell : negativeCell;
}

Label Label::withFocus(int id) const {
    Label focused = *this;
    const int other = id == 0 ? 1 : 0;
    focused.positiveValues = classes[id];
    focused.positiveName = classes[id].join(", ");
    focused.positive = column + " = " + focused.positiveName;
    focused.negativeName = hasManyClasses() ? Text::tr("not %1").arg(focused.positiveName) : classes[other].join(", ");
    focused.positiveCell = cellOf(id);
    focused.negativeCell = cellOf(other);
    return focused;
}

LabelledRows LabelledRows::at(RowSpan positions) const {
    LabelledRows chosen{table, Rows(positions.size()), classes.at(positions), groups, times};
    std::ranges::transform(positions, chosen.rows.begin(), [&](Row position) { return rows[position]; });
    return chosen;
}

const Column& labelColumn(const Table& table, const LabelSettings& settings) {
    return settings.column.isEmpty() ? guessLabelColumn(table) : table.column(settings.column);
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

QStringList unlabelledLevels(const Label& label, const Column& column) {
    QStringList levels;
    if (column.coded() && label.negativeName == label.negativeCell && !spellsMissing(label.negativeName) &&
        label.positiveValues.size() == 1 && areYesAndNo(label.positiveName, label.negativeName))
        std::ranges::copy_if(column.coded()->levels, std::back_inserter(levels), spellsMissing);
    levels.removeAll(label.positiveName);
    return levels;
}

LabelledRows labelRows(const Label& label, const TablePtr& table) {
    return labelRows(label, table, table->allRows());
}

LabelledRows labelRows(const Label& label, const TablePtr& table, RowSpan rows) {
    const Column& column = table->column(label.column);
    if (!label.classes.empty())
        return rowsByClass(label, table, rows);
    const std::vector<double> positives = cellsSpeltLike(column, label.positiveValues);
    const std::vector<double> gaps = cellsSpeltLike(column, unlabelledLevels(label, column));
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

} // namespace cutpoint
