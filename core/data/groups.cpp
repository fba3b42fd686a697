#include "core/data/groups.h"

#include "core/base/random.h"
#include "core/base/text.h"
#include "core/data/column_names.h"
#include "core/data/identifiers.h"
#include "core/experiment/keys.h"
#include "core/numeric/parallel.h"
#include "core/numeric/sort.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace cutpoint {
namespace {

using ColumnList = std::span<const Column* const>;
using RowHashes = std::vector<std::uint64_t>;

std::uint64_t bitsOf(double value) {
    return std::isnan(value) ? ~0ULL : std::bit_cast<std::uint64_t>(value + 0.0);
}

/// A cell of 0 adds nothing, so a sparse column costs only its stored cells.
void addToHashes(RowHashes& hashes, const Column& column, std::uint64_t place) {
    const std::uint64_t factor = Random::mix(place + 1) | 1;
    if (const auto* sparse = std::get_if<SparseCells>(column.cells.get())) {
        for (std::size_t entry = 0; entry < sparse->rows.size(); ++entry)
            hashes[sparse->rows[entry]] += Random::mix(bitsOf(sparse->values[entry])) * factor;
        return;
    }
    const auto* dense = std::get_if<DenseCells>(column.cells.get());
    parallelBlocks(hashes.size(), 1 << 16, [&](std::size_t begin, std::size_t end) {
        for (auto row = static_cast<Row>(begin); row < end; ++row)
            hashes[row] += Random::mix(bitsOf(dense ? dense->values[row] : column.value(row))) * factor;
    });
}

/// For each row, the first one with the same hash.
Rows firstAlike(const RowHashes& hashes) {
    constexpr Row vacant = ~Row{0};
    Rows buckets(std::bit_ceil(2 * hashes.size()), vacant);
    Rows first(hashes.size());
    for (Row row = 0; row < hashes.size(); ++row) {
        std::size_t at = Random::mix(hashes[row]) & (buckets.size() - 1);
        while (buckets[at] != vacant && hashes[buckets[at]] != hashes[row])
            at = (at + 1) & (buckets.size() - 1);
        if (buckets[at] == vacant)
            buckets[at] = row;
        first[row] = buckets[at];
    }
    return first;
}

Rows firstAlike(const Column& column, std::size_t rows) {
    RowHashes hashes(rows);
    addToHashes(hashes, column.written ? Column{.cells = std::make_shared<Cells>(*column.written)} : column, 0);
    return firstAlike(hashes);
}

std::vector<std::size_t> groupSizes(const Rows& first) {
    std::vector<std::size_t> sizes(first.size());
    for (const Row row : first)
        ++sizes[row];
    std::erase(sizes, 0);
    return sizes;
}

/// The rows that repeat an earlier one.
std::size_t repeatCount(RowHashes hashes) {
    sortNumbers(hashes);
    return std::ranges::unique(hashes).size();
}

/// A group with over a third of the rows is likely a code for "unknown", and would allow no even split.
bool canBeDealt(const Rows& first) {
    return 3 * std::ranges::max(groupSizes(first)) <= first.size();
}

/// A row with no value stands alone.
Groups groupsOf(const Column& column, std::size_t rows) {
    Groups groups{column.name, firstAlike(column, rows)};
    for (Row row = 0; row < rows; ++row)
        if (std::isnan(column.value(row)))
            groups.of[row] = row;
    return groups;
}

/// How many rows of the file have a value. Rows repeated by a count are counted once, or a row number would look like
/// an identifier that repeats.
std::size_t filledRecords(const Table& table, const Column& column) {
    const Column* counts = table.find(table.repeatedBy);
    double records = 0;
    for (Row row = 0; row < table.rowCount(); ++row)
        if (!std::isnan(column.value(row)))
            records += counts ? 1 / std::max(1.0, counts->value(row)) : 1;
    return static_cast<std::size_t>(std::llround(records));
}

/// The groups of the first identifier whose values repeat. One that names subjects, such as patients, is tried first.
std::optional<Groups> repeatedIdentifier(const Table& table, const QString& label) {
    std::vector<const Column*> identifiers;
    for (const Column& column : table.columns())
        if (column.identifier && !column.ignored && column.name != label && mayNameSubjects(column))
            identifiers.push_back(&column);
    std::ranges::stable_partition(
        identifiers, [](const Column* column) { return identifierHint(column->name) == IdentifierHint::Subject; });
    for (const Column* column : identifiers) {
        Groups groups = groupsOf(*column, table.rowCount());
        const std::size_t missing = summarise(*column, table.rowCount(), 1).missing;
        const std::size_t values = groupSizes(groups.of).size() - missing;
        if (values > 0 && filledRecords(table, *column) >= 2 * values && canBeDealt(groups.of))
            return groups;
    }
    return {};
}

/// The chance that two rows have the same cell. For a sparse column it is an upper bound.
double matchChance(const Column& column, std::size_t rows) {
    const auto* sparse = std::get_if<SparseCells>(column.cells.get());
    const std::vector<std::size_t> sizes =
        sparse ? std::vector{sparse->rows.size(), rows - sparse->rows.size()} : groupSizes(firstAlike(column, rows));
    double pairs = 0;
    for (const std::size_t size : sizes)
        pairs += size * (size - 1.0);
    return pairs / (rows * (rows - 1.0));
}

/// Whether independent columns like these would give a tenth as many pairs of equal rows.
bool independenceExplains(std::size_t repeats, ColumnList columns, std::size_t rows) {
    double expectedPairs = rows * (rows - 1.0) / 2;
    return std::ranges::none_of(columns, [&](const Column* column) {
        expectedPairs *= matchChance(*column, rows);
        return 10 * expectedPairs < static_cast<double>(repeats);
    });
}

/// Related columns make rows alike too, as in one family or party. Then many rows differ in a single column, and some
/// match in that as well by chance. True copies have no such neighbours.
bool nearCopiesExplain(std::size_t repeats, ColumnList columns, const RowHashes& hashes) {
    constexpr std::size_t maxColumns = 40;
    double expected = 0;
    for (std::size_t place = 0; place < std::min(columns.size(), maxColumns); ++place) {
        const double chance = matchChance(*columns[place], hashes.size());
        if (chance > 0.6) // too nearly constant to judge by
            continue;
        RowHashes others(hashes.size());
        addToHashes(others, *columns[place], place);
        std::ranges::transform(hashes, others, others.begin(), std::minus());
        const auto nearCopies = static_cast<double>(repeatCount(std::move(others)) - repeats);
        expected += nearCopies * chance / (1 - chance);
    }
    return 3 * expected > static_cast<double>(repeats);
}

/// Copies may have identifiers of their own. The label is left out too: were a row held out while its copy of the
/// other class trained, the results would be worse than chance.
std::optional<Groups> copiedRows(const Table& table, const QString& label) {
    const std::size_t rows = table.rowCount();
    const std::size_t minRepeats = std::max<std::size_t>(5, rows / 100);
    std::vector<const Column*> columns;
    RowHashes hashes(rows);
    std::size_t nextCheck = 4;
    for (const Column& column : table.columns()) {
        if (column.identifier || column.ignored || column.isComputed() || column.name == label)
            continue;
        addToHashes(hashes, column, columns.size());
        columns.push_back(&column);
        // The first few columns of most tables already tell the rows apart.
        if (columns.size() == nextCheck) {
            if (repeatCount(hashes) < minRepeats)
                return {};
            nextCheck *= 4;
        }
    }
    Groups groups{.of = firstAlike(hashes)};
    const std::size_t repeats = repeatCount(hashes);
    if (repeats < minRepeats || !canBeDealt(groups.of) || independenceExplains(repeats, columns, rows) ||
        nearCopiesExplain(repeats, columns, hashes))
        return {};
    return groups;
}

} // namespace

std::shared_ptr<const Groups> findGroups(const Table& table, const QString& label, const ValidationSettings& settings) {
    if (settings.group == noGroup)
        return nullptr;
    if (!settings.group.isEmpty()) {
        const Remedy remedy{Text::tr("Choose the group"), keys::validationGroup};
        const Column& column = table.column(
            settings.group, Text::tr("%1 has no column %2 to group the rows by (validation.group)."), remedy);
        if (column.name == label)
            throw InputError(
                Text::tr("The label %1 cannot also be the group. Choose another column (validation.group).")
                    .arg(quoted(label)),
                remedy);
        return std::make_shared<Groups>(groupsOf(column, table.rowCount()));
    }
    std::optional<Groups> groups = repeatedIdentifier(table, label);
    // Counts say that equal rows are separate cases.
    if (!groups && settings.shuffle && settings.time.isEmpty() && table.repeatedBy.isEmpty() &&
        !table.imageSize.isValid())
        groups = copiedRows(table, label);
    return groups ? std::make_shared<Groups>(std::move(*groups)) : nullptr;
}

std::size_t groupCount(const LabelledRows& rows) {
    if (!rows.groups)
        return rows.rows.size();
    std::vector<bool> seen(rows.groups->of.size());
    for (const Row row : rows.rows)
        seen[rows.groups->of[row]] = true;
    return std::ranges::count(seen, true);
}

} // namespace cutpoint
