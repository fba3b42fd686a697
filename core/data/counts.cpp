#include "core/data/counts.h"

#include "core/base/text.h"
#include "core/data/remedies.h"

#include <algorithm>
#include <cmath>

namespace cutpoint {
namespace {

constexpr double maxRepeatedRows = 10'000'000;
constexpr double maxRepeatedCells = 200'000'000;

InputError unusableCounts(const QString& message) {
    return InputError(message, remedies::countRowsOnce());
}

} // namespace

const Column* countsColumn(const Table& table, const DataSource& source) {
    const QString& name = source.counts.isEmpty() ? table.ownCounts : source.counts;
    if (name.isEmpty() || source.counts == noCounts)
        return nullptr;
    return &table.column(name, Text::tr("%1 has no column %2 to count the rows by (data.counts)."),
                         remedies::countRowsOnce());
}

Rows repeatedRows(const Table& table, const Column& counts, RowSpan rows) {
    double total = 0;
    for (const Row row : rows) {
        const double count = counts.isNumeric() ? counts.value(row) : -1;
        if (!(count >= 0) || count != std::floor(count)) {
            const QString cell = counts.text(row);
            throw unusableCounts(
                Text::tr("%1, row %2: the count in %3 is %4. Counts must be whole numbers, 0 or more (data.counts).")
                    .arg(table.name, formatCount(row + 1), quoted(counts.name),
                         cell.isEmpty() ? Text::tr("missing") : quoted(cell)) +
                (count > 0 ? ' ' + Text::tr("Sampling weights are not counts.") : QString()));
        }
        total += count;
    }
    const double limit = std::min(maxRepeatedRows, std::floor(maxRepeatedCells / table.columns().size()));
    if (total > limit)
        throw unusableCounts(Text::tr("The counts in %1 add up to %2 rows, and the limit for this table is %3. Filter "
                                      "the rows, or use smaller counts (data.counts).")
                                 .arg(quoted(counts.name), formatNumber(total, 15), formatNumber(limit, 15)));
    if (total == 0)
        throw unusableCounts(
            Text::tr("Every count in %1 is 0, so no row is left (data.counts).").arg(quoted(counts.name)));
    Rows repeated;
    repeated.reserve(static_cast<std::size_t>(total));
    for (const Row row : rows)
        repeated.insert(repeated.end(), static_cast<std::size_t>(counts.value(row)), row);
    return repeated;
}

} // namespace cutpoint
