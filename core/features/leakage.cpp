#include "core/features/leakage.h"

#include "core/features/bound_input.h"

#include <algorithm>
#include <utility>

namespace cutpoint {
namespace {

using RowsByClass = std::vector<Rows>;

/// Takes the classes in turn, so that an ordinary column is dismissed after a few rows.
template <class Overlaps>
bool everOverlaps(const RowsByClass& rows, Overlaps overlaps) {
    const std::size_t most = std::ranges::max_element(rows, {}, &Rows::size)->size();
    for (std::size_t index = 0; index < most; ++index)
        for (int id = 0; id < std::ssize(rows); ++id)
            if (index < rows[id].size() && overlaps(rows[id][index], id))
                return true;
    return false;
}

bool levelsOverlap(const BoundInput& bound, const RowsByClass& rows) {
    std::vector<int> classOfLevel(bound.input->levels.size(), -1);
    return everOverlaps(rows, [&](Row row, int id) {
        const int before = std::exchange(classOfLevel[bound.levelAt(row)], id);
        return before >= 0 && before != id;
    });
}

bool numbersOverlap(const BoundInput& bound, const RowsByClass& rows) {
    std::vector<double> low(rows.size(), HUGE_VAL);
    std::vector<double> high(rows.size(), -HUGE_VAL);
    return everOverlaps(rows, [&](Row row, int id) {
        const double value = bound.input->prepared(bound.column->value(row));
        low[id] = std::min(low[id], value);
        high[id] = std::max(high[id], value);
        for (int other = 0; other < std::ssize(rows); ++other)
            if (other != id && low[id] <= high[other] && low[other] <= high[id])
                return true;
        return false;
    });
}

RowsByClass everyNthByClass(const LabelledRows& rows, std::size_t stride) {
    RowsByClass byClass(rows.classes.classCount());
    for (std::size_t position = 0; position < rows.rows.size(); position += stride)
        byClass[rows.classes[position]].push_back(rows.rows[position]);
    return byClass;
}

} // namespace

QStringList separatingColumns(const Encoder& encoder, const LabelledRows& rows) {
    constexpr std::size_t sampleSize = 1000;
    std::vector<BoundInput> suspects = bindInputs(encoder, *rows.table);
    // Classes that overlap in a sample overlap.
    for (const std::size_t stride : {rows.rows.size() / sampleSize + 1, std::size_t{1}}) {
        const RowsByClass byClass = suspects.empty() ? RowsByClass() : everyNthByClass(rows, stride);
        std::erase_if(suspects, [&](const BoundInput& bound) {
            return bound.input->isCategory() ? levelsOverlap(bound, byClass) : numbersOverlap(bound, byClass);
        });
    }
    QStringList separating;
    for (const BoundInput& bound : suspects)
        separating << bound.input->column;
    return separating;
}

} // namespace cutpoint
