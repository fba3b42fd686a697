#include "core/features/gaps.h"

#include "core/base/text.h"
#include "core/base/warning_codes.h"
#include "core/experiment/keys.h"
#include "core/features/bound_input.h"
#include "core/numeric/column_kernels.h"
#include "core/numeric/parallel.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace cutpoint {
namespace {

bool mayHaveMissingNumbers(const Column& column) {
    if (const auto* sparse = std::get_if<SparseCells>(column.cells.get()))
        return std::ranges::any_of(sparse->values, [](double value) { return std::isnan(value); });
    const auto* dense = std::get_if<DenseCells>(column.cells.get());
    return dense && rangeOf(dense->values).hasMissing;
}

std::size_t missingCellsIn(const BoundInput& bound, RowSpan rows) {
    const Column& column = *bound.column;
    if (const CodedCells* coded = column.coded())
        return std::ranges::count_if(
            rows, [&](Row row) { return coded->codes[row] < 0 && bound.levelAt(row) != BoundInput::unseen; });
    if (!mayHaveMissingNumbers(column))
        return 0;
    return std::ranges::count_if(column.values(rows), [](double value) { return std::isnan(value); });
}

} // namespace

Warnings missingCellWarnings(const Encoder& encoder, const Table& table, RowSpan rows) {
    const std::vector<BoundInput> bound = bindInputs(encoder, table);
    std::vector<std::size_t> counts(bound.size());
    parallelFor(bound.size(), [&](std::size_t index) { counts[index] = missingCellsIn(bound[index], rows); });
    QStringList incomplete;
    for (std::size_t index = 0; index < counts.size(); ++index)
        if (counts[index] > 0)
            incomplete << encoder.inputs[index].column;
    if (incomplete.isEmpty())
        return {};
    QString message = Text::tr("Missing cells: %1, in %2. A number takes the training median, and a category a "
                               "level of its own.")
                          .arg(formatCount(std::reduce(counts.begin(), counts.end())), quotedList(incomplete));
    if (const QStringList marked = columnsMarkedMissing(encoder); !marked.isEmpty())
        message += ' ' + Text::tr("A 0/1 term also marks the gaps in %1.").arg(quotedList(marked));
    return {
        {warning_codes::missingValues, message, Remedy{Text::tr("Drop those rows"), keys::featuresMissing, "drop"}}};
}

Warnings unseenLevelWarnings(const Encoder& encoder, const Table& table, RowSpan rows) {
    std::size_t count = 0;
    QStringList examples;
    for (const BoundInput& bound : bindInputs(encoder, table)) {
        if (!bound.input->isCategory())
            continue;
        const auto isUnseen = [&](Row row) { return bound.levelAt(row) == BoundInput::unseen; };
        const auto first = std::ranges::find_if(rows, isUnseen);
        if (first == rows.end())
            continue;
        count += std::count_if(first, rows.end(), isUnseen);
        const QString level = bound.column->text(*first);
        examples << bound.column->name + '=' + (level.isEmpty() ? QString("(missing)") : level);
    }
    if (count == 0)
        return {};
    const QString standIn = encoder.unseen == UnseenPolicy::Commonest ? Text::tr("They score as the commonest level.")
                                                                      : Text::tr("They score as the reference level.");
    return {{warning_codes::unseenLevel,
             Text::tr("Cells with a level that training never saw: %1, such as %2. %3")
                 .arg(formatCount(count), quotedList(examples, 3), standIn),
             Remedy{Text::tr("Choose the stand-in"), keys::featuresUnseen}}};
}

} // namespace cutpoint
