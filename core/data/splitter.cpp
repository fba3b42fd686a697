#include "core/data/splitter.h"

#include "core/base/index_range.h"
#include "core/base/text.h"
#include "core/data/edits.h"
#include "core/data/groups.h"
#include "core/data/time_splits.h"
#include "core/experiment/keys.h"
#include "core/numeric/parallel.h"
#include "core/numeric/sort.h"

#include <algorithm>
#include <array>
#include <bitset>
#include <cmath>
#include <iterator>
#include <map>
#include <numeric>

namespace cutpoint {
namespace {

/// For each class, how many of its rows each fold takes.
using Shares = std::vector<std::vector<std::size_t>>;
/// The fold of each row, from 0.
using FoldIds = std::vector<std::int32_t>;

// Streams of the seed that no generator, solver or tree uses.
constexpr std::uint64_t splitStream = ~0ULL;
constexpr std::uint64_t sampleStream = ~1ULL;

std::uint32_t hashOf(const Random& random, Row row) {
    return static_cast<std::uint32_t>(random.stream(row).next() >> 32);
}

/// Entries sort by key, and then by position.
std::uint64_t entryOf(std::uint32_t key, std::size_t position) {
    return std::uint64_t{key} << 32 | position;
}

Row positionOf(std::uint64_t entry) {
    return static_cast<Row>(entry);
}

/// In each class, the rows with the lowest keys go to the first fold, and so on.
FoldIds deal(const ClassIds& classes, std::span<const std::uint32_t> keys, const Shares& shares) {
    Buffer<std::uint64_t> entries(classes.size()); // class after class
    std::vector<std::size_t> ends(classes.classCount());
    std::exclusive_scan(classes.counts().begin(), classes.counts().end(), ends.begin(), std::size_t{0});
    for (std::size_t position = 0; position < classes.size(); ++position)
        entries[ends[classes[position]]++] = entryOf(keys[position], position);
    FoldIds foldOf(classes.size());
    parallelFor(classes.classCount(), [&](std::size_t id) {
        const std::span own = std::span(entries).first(ends[id]).last(classes.counts()[id]);
        sortNumbers(own);
        auto entry = own.begin();
        for (std::int32_t fold = 0; fold < std::ssize(shares[id]); ++fold)
            for (std::size_t dealt = 0; dealt < shares[id][fold]; ++dealt)
                foldOf[positionOf(*entry++)] = fold;
    });
    return foldOf;
}

/// `taken` rows in the first fold and the rest in the second, each class in proportion. A class of two or more rows
/// is in both; a single row goes to `singleFold`.
Shares proportionalShares(const ClassIds& classes, std::size_t taken, int singleFold) {
    Shares shares(classes.classCount());
    // Running totals are rounded, not each class alone, so that the shares add up.
    std::size_t rowsSoFar = 0;
    std::size_t takenSoFar = 0;
    for (int id = classes.classCount(); id-- > 0;) {
        const std::size_t rows = classes.counts()[id];
        rowsSoFar += rows;
        const auto total = static_cast<std::size_t>(std::llround(1.0 * taken * rowsSoFar / classes.size()));
        const std::size_t wanted = total - std::exchange(takenSoFar, total);
        const std::size_t first =
            rows < 2 ? (singleFold == 0 ? rows : 0) : std::clamp<std::size_t>(wanted, 1, rows - 1);
        shares[id] = {first, rows - first};
    }
    return shares;
}

/// As scikit-learn's StratifiedKFold: the rows, class after class, are counted off into the folds in turn. It takes
/// the classes in the order in which they first appear.
Shares foldShares(const ClassIds& classes, std::size_t folds, bool byFirstAppearance) {
    std::vector<int> order = indexRange<int>(classes.classCount());
    if (byFirstAppearance)
        std::ranges::sort(order, {},
                          [&](int id) { return std::find(classes.data(), classes.data() + classes.size(), id); });
    const auto countedOff = [&](std::size_t total, std::size_t fold) { return (total + folds - 1 - fold) / folds; };
    Shares shares(classes.classCount());
    std::size_t before = 0;
    for (const int id : order) {
        const std::size_t after = before + classes.counts()[id];
        for (std::size_t fold = 0; fold < folds; ++fold)
            shares[id].push_back(countedOff(after, fold) - countedOff(before, fold));
        before = after;
    }
    return shares;
}

/// The rows of one group.
struct Group {
    Row first = 0; ///< in the table
    Rows positions;
    std::uint32_t key = 0;
};

/// In the order of their first rows here.
std::vector<Group> groupsAmong(const LabelledRows& rows) {
    std::vector<Group> groups;
    std::vector<std::int32_t> places(rows.groups->of.size(), -1);
    for (Row position = 0; position < rows.rows.size(); ++position) {
        const Row first = rows.groups->of[rows.rows[position]];
        if (places[first] < 0) {
            places[first] = static_cast<std::int32_t>(groups.size());
            groups.push_back({first});
        }
        groups[places[first]].positions.push_back(position);
    }
    return groups;
}

/// Each group in turn goes to the fold that is least full of its classes, measured against that fold's share of the
/// rows. So folds come as near to their shares of each class as whole groups allow.
FoldIds dealGroups(std::span<const Group> groups, const ClassIds& classes, std::span<const double> shares) {
    std::vector<std::vector<double>> filled(shares.size(), std::vector<double>(classes.classCount()));
    std::vector<std::size_t> sizes(shares.size());
    FoldIds foldOf(classes.size());
    for (const Group& group : groups) {
        std::map<int, double> parts;
        for (const Row position : group.positions)
            parts[classes[position]] += 1.0 / classes.counts()[classes[position]];
        const auto fullness = [&](std::size_t fold) {
            double sum = 0;
            for (const auto& [id, part] : parts)
                sum += part * (filled[fold][id] + part / 2);
            return std::pair(sum / shares[fold], sizes[fold]);
        };
        std::size_t best = 0;
        for (std::size_t fold = 1; fold < shares.size(); ++fold)
            best = fullness(fold) < fullness(best) ? fold : best;
        for (const auto& [id, part] : parts)
            filled[best][id] += part;
        sizes[best] += group.positions.size();
        for (const Row position : group.positions)
            foldOf[position] = static_cast<std::int32_t>(best);
    }
    return foldOf;
}

/// One fold against all the others.
Split splitOff(const FoldIds& foldOf, int fold) {
    const auto tested = static_cast<std::size_t>(std::ranges::count(foldOf, fold));
    // Each position is written to both lists and kept in one, so there is no branch to mispredict.
    Split split{Rows(foldOf.size() - tested + 1), Rows(tested + 1)};
    for (Row position = 0, next = 0; position < foldOf.size(); ++position) {
        split.train[position - next] = split.test[next] = position;
        next += foldOf[position] == fold ? 1 : 0;
    }
    split.train.pop_back();
    split.test.pop_back();
    return split;
}

/// Each fold keeps a list of its training rows, and a model.
void requireRoomFor(std::size_t folds, const LabelledRows& rows) {
    constexpr std::size_t maxCount = 10'000;
    constexpr std::size_t maxListedRows = 200'000'000;
    const std::size_t limit = std::clamp<std::size_t>(maxListedRows / rows.rows.size(), 100, maxCount);
    if (folds > limit)
        throw tooManyFolds(Text::tr("That would take %1 fits, and the limit for these rows is %2.")
                               .arg(formatCount(folds), formatCount(limit)));
}

Splits splitsOf(const FoldIds& foldOf, std::size_t count) {
    Splits splits(count);
    parallelFor(count, [&](std::size_t fold) { splits[fold] = splitOff(foldOf, static_cast<int>(fold)); });
    return splits;
}

/// A fold for each row, or for each group.
Splits leaveOneOut(const LabelledRows& rows) {
    const std::size_t count = groupCount(rows);
    requireRoomFor(count, rows);
    FoldIds foldOf = indexRange<std::int32_t>(rows.rows.size());
    if (rows.groups)
        for (std::int32_t fold = 0; const Group& group : groupsAmong(rows)) {
            for (const Row position : group.positions)
                foldOf[position] = fold;
            ++fold;
        }
    return splitsOf(foldOf, count);
}

} // namespace

Splitter::Splitter(const Recipe& recipe)
    : shuffle_(recipe.validation.shuffle), random_(Random(recipe.seed).stream(splitStream)),
      erased_(erasedRows(recipe.data)) {}

std::vector<std::uint32_t> Splitter::keysOf(RowSpan rows) const {
    std::vector<std::uint32_t> keys(rows.size());
    if (shuffle_)
        parallelBlocks(rows.size(), 1 << 16, [&](std::size_t begin, std::size_t end) {
            for (std::size_t position = begin; position < end; ++position)
                keys[position] = hashOf(random_, sourceRow(erased_, rows[position]));
        });
    return keys;
}

FoldIds Splitter::groupedFolds(const LabelledRows& rows, std::span<const double> shares) const {
    std::vector<Group> groups = groupsAmong(rows);
    Rows firsts(groups.size());
    std::ranges::transform(groups, firsts.begin(), &Group::first);
    const std::vector<std::uint32_t> keys = keysOf(firsts);
    for (std::size_t index = 0; index < groups.size(); ++index)
        groups[index].key = keys[index];
    std::ranges::stable_sort(groups, {}, &Group::key);
    return dealGroups(groups, rows.classes, shares);
}

Split Splitter::holdout(const LabelledRows& rows, double testFraction) const {
    const std::size_t total = rows.rows.size();
    // 1 - 0.9 is a little under 0.1.
    const auto training = static_cast<std::size_t>(total * (1 - testFraction) * (1 + 1e-14));
    if (rows.times)
        return laterHoldout(rows, training);
    if (shuffle_ && rows.groups)
        return splitOff(groupedFolds(rows, std::array{testFraction, 1 - testFraction}), 0);
    if (shuffle_)
        return splitOff(deal(rows.classes, keysOf(rows.rows), proportionalShares(rows.classes, total - training, 1)),
                        0);
    FoldIds foldOf(total);
    if (!rows.groups) {
        std::fill_n(foldOf.begin(), training, 1);
        return splitOff(foldOf, 0);
    }
    std::size_t taken = 0;
    for (const Group& group : groupsAmong(rows)) {
        for (const Row position : group.positions)
            foldOf[position] = taken + group.positions.size() / 2 < training ? 1 : 0;
        taken += group.positions.size();
    }
    return splitOff(foldOf, 0);
}

Splits Splitter::folds(const LabelledRows& rows, int count) const {
    if (!rows.times)
        return dealtFolds(rows, count);
    requireRoomFor(std::min<std::size_t>(count, rows.rows.size()), rows);
    return laterFolds(rows, count);
}

Splits Splitter::dealtFolds(const LabelledRows& rows, int count) const {
    const std::size_t rarer = maxFolds(rows);
    if (std::cmp_less(rarer, count)) {
        // The user may well count the rows that have no label too.
        const std::array wholes{rows.rows.size(), rows.table ? rows.table->rowCount() : 0, groupCount(rows)};
        if (rarer >= 2 && std::ranges::count(wholes, static_cast<std::size_t>(count)) > 0)
            return leaveOneOut(rows);
        const QString cause =
            (rows.groups ? Text::tr("%1 folds need %1 groups (validation.group) with each class, but the rarer class "
                                    "is in %2.")
                         : Text::tr("%1 folds need %1 rows of each class, but the rarer class has %2."))
                .arg(QString::number(count), formatCount(rarer));
        if (rarer < 2)
            throw InputError(cause + " " + Text::tr("Add rows, or choose another kind of validation."),
                             Remedy{Text::tr("Choose the validation"), keys::validationKind});
        throw InputError(
            cause + " " + Text::tr("Use fewer folds (validation.folds), or leave one out (validation.leave_one_out)."),
            Remedy{Text::tr("Use %1 folds").arg(rarer), keys::validationFolds, static_cast<int>(rarer)});
    }
    requireRoomFor(count, rows);
    return splitsOf(rows.groups ? groupedFolds(rows, std::vector<double>(count, 1))
                                : deal(rows.classes, keysOf(rows.rows), foldShares(rows.classes, count, !shuffle_)),
                    count);
}

Splits Splitter::innerFolds(const LabelledRows& rows) const {
    // Rows of too few times, such as those of a single year, have no order to keep.
    if (Splits later = rows.times ? laterInnerFolds(rows) : Splits(); !later.empty())
        return later;
    const std::size_t limit = maxFolds(rows);
    if (limit < 2)
        throw InputError(Text::tr("A goal, a calibration or a choice of penalty needs out-of-fold scores, "
                                  "and so two training rows of each class, in different groups if there are "
                                  "any. Add rows, or go without it."));
    return dealtFolds(rows, static_cast<int>(std::min<std::size_t>(5, limit)));
}

int foldCount(const ValidationSettings& settings, const LabelledRows& rows) {
    return settings.leaveOneOut ? static_cast<int>(std::max<std::size_t>(groupCount(rows), 2)) : settings.folds;
}

bool leavesOneOut(const LabelledRows& rows, std::size_t folds) {
    return !rows.times && folds == groupCount(rows);
}

InputError tooManyFolds(const QString& cause) {
    return InputError(Text::tr("There are too many rows to leave one out, or too many folds (validation.folds).") +
                          ' ' + cause + ' ' + Text::tr("Ten folds give much the same answer."),
                      Remedy{Text::tr("Use ten folds"), keys::validationFolds, 10});
}

std::size_t maxFolds(const LabelledRows& rows) {
    std::vector<std::size_t> counts = rows.classes.counts();
    if (rows.groups) {
        std::ranges::fill(counts, 0);
        for (const Group& group : groupsAmong(rows)) {
            std::bitset<ClassIds::maxClasses> seen;
            for (const Row position : group.positions) {
                counts[rows.classes[position]] += seen[rows.classes[position]] ? 0 : 1;
                seen.set(rows.classes[position]);
            }
        }
    }
    std::ranges::sort(counts, std::greater());
    return counts[1];
}

Rows samplePositions(const ClassIds& classes, std::size_t maxRows, int seed) {
    if (classes.size() <= maxRows)
        return indexRange(classes.size());
    // Each class gives its rows of the lowest keys. It is almost certain that they lie under these bounds.
    const Shares shares = proportionalShares(classes, maxRows, 0);
    std::vector<double> bounds(classes.classCount());
    for (std::size_t id = 0; id < bounds.size(); ++id)
        bounds[id] = 0x1p32 * (1.5 * shares[id].front() + 200) / (classes.counts()[id] + 1.0);
    const Random random = Random(seed).stream(sampleStream);
    std::vector<std::vector<std::uint64_t>> entries(classes.classCount());
    for (Row position = 0; position < classes.size(); ++position)
        if (const std::uint32_t key = hashOf(random, position); key < bounds[classes[position]])
            entries[classes[position]].push_back(entryOf(key, position));
    Rows positions;
    for (std::size_t id = 0; id < entries.size(); ++id) {
        sortNumbers(entries[id]);
        entries[id].resize(std::min(entries[id].size(), shares[id].front()));
        std::ranges::transform(entries[id], std::back_inserter(positions), positionOf);
    }
    std::ranges::sort(positions);
    return positions;
}

} // namespace cutpoint
