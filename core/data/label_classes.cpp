#include "core/data/label_classes.h"

#include "core/base/text.h"
#include "core/data/edits.h"
#include "core/data/remedies.h"
#include "core/experiment/keys.h"

#include <algorithm>
#include <cmath>

namespace cutpoint {
namespace {

/// Numbers that count up from 0 or 1 without a gap.
bool areClassCodes(const std::vector<ValueCount>& values) {
    const double first = values.front().text.toDouble();
    return (first == 0 || first == 1) && values.back().text.toDouble() == first + values.size() - 1;
}

/// Only the file's own rows count, since a class that is being painted starts with one.
void refuseSlips(const Table& table, const Column& column, const std::vector<ValueCount>& values) {
    constexpr std::size_t minRows = 3;
    const Table& file = beforePainting(table);
    QStringList slips;
    for (const ValueCount& value : labelValues(file.column(column.name), file.rowCount()))
        if (value.count > 0 && value.count < minRows && std::ranges::count(values, value.text, &ValueCount::text) > 0)
            slips << value.text;
    if (slips.isEmpty() || std::ssize(values) - slips.size() > 2)
        return;
    const QString cause = Text::tr("The label %1 has more than two values, but under three rows each of %2.")
                              .arg(quoted(column.name), quotedList(slips, 10));
    const QString remedy = column.isNumeric()
                               ? Text::tr("Mend any slips, or choose the positive values (label.positive), the classes "
                                          "(label.classes) or a cut (label.above).")
                               : Text::tr("Mend any slips, or choose the positive values (label.positive) or the "
                                          "classes (label.classes).");
    throw InputError(cause + ' ' + remedy, remedies::choosePositiveClass());
}

} // namespace

bool holdsMeasurements(const Column& column, const std::vector<ValueCount>& values) {
    constexpr std::size_t maxFractions = 10;
    constexpr std::size_t maxWholeNumbers = 20;
    if (!column.isNumeric() || values.size() <= maxFractions)
        return false;
    const bool whole = std::ranges::all_of(
        values, [](const ValueCount& value) { return value.text.toDouble() == std::floor(value.text.toDouble()); });
    return !whole || values.size() > ClassIds::maxClasses ||
           (values.size() > maxWholeNumbers && !areClassCodes(values));
}

Label labelOfEveryValue(const Table& table, const Column& column, const std::vector<ValueCount>& values) {
    if (holdsMeasurements(column, values))
        throw InputError(Text::tr("The label %1 holds measurements, not classes. Choose a cut (label.above), or the "
                                  "positive values (label.positive).")
                             .arg(quoted(column.name)),
                         Remedy{Text::tr("Cut at the median"), keys::labelAboveQuantile, 0.5});
    if (values.size() > ClassIds::maxClasses)
        throw InputError(Text::tr("The label %1 has more than %2 values, which is too many classes. Choose the "
                                  "positive values (label.positive) or the classes (label.classes).")
                             .arg(quoted(column.name), formatCount(ClassIds::maxClasses)),
                         remedies::choosePositiveClass());
    refuseSlips(table, column, values);

    ValuesByClass classes;
    for (const ValueCount& value : values)
        classes.push_back({value.text});
    return labelOfClasses(column.name, classes);
}

Label labelOfClasses(const QString& column, const ValuesByClass& classes) {
    if (classes.size() > ClassIds::maxClasses)
        throw InputError(Text::tr("label.classes lists more than %1 classes.").arg(ClassIds::maxClasses),
                         remedies::chooseClasses());
    const Label label{.column = column, .classes = classes};
    return label.withFocus(label.hasManyClasses() ? 0 : 1);
}

} // namespace cutpoint
