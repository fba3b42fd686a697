#include "core/data/feature_choice.h"

#include "core/base/text.h"
#include "core/base/warning_codes.h"
#include "core/data/remedies.h"
#include "core/experiment/keys.h"

#include <algorithm>

namespace cutpoint {
namespace {

bool describesRows(const Column& column) {
    return !column.identifier && (column.type == ColumnType::Number || column.type == ColumnType::Category);
}

/// Whether a formula ties a column to the label, which it would then give away.
bool sharesFormula(const Column& column, const Column& label) {
    const auto isBehindLabel = [&](const QString& name) { return label.computedFrom.contains(name); };
    return isBehindLabel(column.name) || column.computedFrom.contains(label.name) ||
           std::ranges::any_of(column.computedFrom, isBehindLabel);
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

Warnings unusedColumnNotes(const Table& table, const QString& labelColumn, const QStringList& features,
                           const QString& timeColumn) {
    const Column& label = table.column(labelColumn);
    const Column* time = table.find(timeColumn);
    QStringList identifiers;
    QStringList texts;
    QStringList tied;
    for (const Column& column : table.columns()) {
        if (column.ignored || &column == &label || &column == time || features == QStringList{column.name})
            continue;
        if (!describesRows(column))
            (column.identifier ? identifiers : texts) << column.name;
        else if (sharesFormula(column, label))
            tied << column.name;
    }
    Warnings notes;
    const Remedy remedy = remedies::chooseFeatures();
    if (!tied.isEmpty())
        notes.push_back(
            {warning_codes::redundantColumn,
             Text::tr("Left out of the features, since a formula ties them to the label: %1.").arg(quotedList(tied)),
             remedy});
    if (!identifiers.isEmpty())
        notes.push_back({warning_codes::identifierColumn,
                         Text::tr("Left out of the features, as identifiers: %1.").arg(quotedList(identifiers)),
                         remedy});
    if (!texts.isEmpty())
        notes.push_back({warning_codes::textColumn,
                         Text::tr("Left out of the features, as dates or free text: %1.").arg(quotedList(texts)),
                         remedy});
    return notes;
}

} // namespace cutpoint
