#include "core/features/leakage.h"

#include "core/features/bound_input.h"

#include <algorithm>
#include <array>

namespace cutpoint {
namespace {

using RowsByClass = std::array<Rows, 2>;

/// Takes the classes in turn, so that an ordinary column is dismissed after a few rows.
template <class Overlaps>
bool everOverlaps(const RowsByClass& rows, Overlaps overlaps) {
    for (std::size_t index = 0; index < std::max(rows[0].size(), rows[1].size()); ++index)
        for (const int label : {0, 1})
            if (index < rows[label].size() && overlaps(rows[label][index], label))
                return true;
    return false;
}

bool levelsOverlap(const BoundInput& bound, const RowsByClass& rows) {
    std::vector<std::uint8_t> classesSeen(bound.input->levels.size());
    return everOverlaps(rows, [&](Row row, int label) { return (classesSeen[bound.levelAt(row)] |= 1 << label) == 3; });
}

bool numbersOverlap(const BoundInput& bound, const RowsByClass& rows) {
    std::array low{HUGE_VAL, HUGE_VAL};
    std::array high{-HUGE_VAL, -HUGE_VAL};
    return everOverlaps(rows, [&](Row row, int label) {
        const double value = bound.input->prepared(bound.column->value(row));
        low[label] = std::min(low[label], value);
        high[label] = std::max(high[label], value);
        return low[0] <= high[1] && low[1] <= high[0];
    });
}

} // namespace

QStringList separatingColumns(const Encoder& encoder, const LabelledRows& rows) {
    if (rows.classes.classCount() > 2)
        return {};
    const BinaryLabelSpan labels = rows.classes.binary();
    RowsByClass byClass;
    for (std::size_t position = 0; position < rows.rows.size(); ++position)
        byClass[labels[position]].push_back(rows.rows[position]);
    QStringList separating;
    for (const BoundInput& bound : bindInputs(encoder, *rows.table))
        if (!(bound.input->isCategory() ? levelsOverlap(bound, byClass) : numbersOverlap(bound, byClass)))
            separating << bound.input->column;
    return separating;
}

} // namespace cutpoint
