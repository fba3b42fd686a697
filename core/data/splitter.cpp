#include "core/data/splitter.h"

#include "core/base/text.h"
#include "core/data/edits.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace cutpoint {
namespace {

/// For each class, how many of its rows each fold takes.
using Shares = std::array<std::vector<std::size_t>, 2>;

// Streams of the seed that no generator, solver or tree uses.
constexpr std::uint64_t splitStream = ~0ULL;
constexpr std::uint64_t sampleStream = ~1ULL;

std::uint32_t hashOf(const Random& random, Row row) {
    return static_cast<std::uint32_t>(random.stream(row).next() >> 32);
}

/// Gives the lowest entries to the first fold, and so on, without a full sort. An entry's low half is its position.
void dealEntries(std::span<std::uint64_t> entries, std::span<const std::size_t> shares, int firstFold,
                 Folding& folding) {
    if (shares.size() == 1) {
        for (const std::uint64_t entry : entries)
            folding.foldOf[static_cast<std::uint32_t>(entry)] = firstFold;
        return;
    }
    const auto lower = shares.first(shares.size() / 2);
    const std::size_t taken = std::reduce(lower.begin(), lower.end());
    std::ranges::nth_element(entries, entries.begin() + taken);
    dealEntries(entries.first(taken), lower, firstFold, folding);
    dealEntries(entries.subspan(taken), shares.subspan(lower.size()), firstFold + lower.size(), folding);
}

Folding deal(BinaryLabelSpan labels, std::span<const std::uint32_t> keys, const Shares& shares) {
    std::array<std::vector<std::uint64_t>, 2> entries;
    for (const int label : {0, 1})
        entries[label].reserve(std::reduce(shares[label].begin(), shares[label].end()));
    for (std::size_t position = 0; position < labels.size(); ++position)
        entries[labels[position]].push_back(std::uint64_t{keys[position]} << 32 | position);
    Folding folding{static_cast<int>(shares[0].size()), std::vector<std::int32_t>(labels.size())};
    for (const int label : {0, 1})
        dealEntries(entries[label], shares[label], 0, folding);
    return folding;
}

/// `taken` rows in the first fold and the rest in the second, each class in proportion. A class of two or more rows
/// is in both; a single row goes to `singleFold`.
Shares proportionalShares(BinaryLabelSpan labels, std::size_t taken, int singleFold) {
    const std::size_t positives = std::ranges::count(labels, 1);
    const auto takenPositives = static_cast<std::size_t>(std::llround(1.0 * taken * positives / labels.size()));
    const auto divide = [&](std::size_t rows, std::size_t wanted) {
        const std::size_t first =
            rows < 2 ? (singleFold == 0 ? rows : 0) : std::clamp<std::size_t>(wanted, 1, rows - 1);
        return std::vector{first, rows - first};
    };
    return {divide(labels.size() - positives, taken - takenPositives), divide(positives, takenPositives)};
}

/// As scikit-learn's StratifiedKFold: the rows, with one class first, are counted off into the folds in turn.
Shares foldShares(const LabelledRows& rows, std::size_t folds, int firstClass) {
    const std::size_t leading = std::ranges::count(rows.labels, firstClass);
    const auto countedOff = [&](std::size_t total, std::size_t fold) { return (total + folds - 1 - fold) / folds; };
    Shares shares;
    for (std::size_t fold = 0; fold < folds; ++fold) {
        shares[firstClass].push_back(countedOff(leading, fold));
        shares[1 - firstClass].push_back(countedOff(rows.rows.size(), fold) - countedOff(leading, fold));
    }
    return shares;
}

Rows positionsWhere(const Folding& folding, int fold, bool inside) {
    Rows positions;
    for (Row position = 0; position < folding.foldOf.size(); ++position)
        if ((folding.foldOf[position] == fold) == inside)
            positions.push_back(position);
    return positions;
}

} // namespace

Rows Folding::inside(int fold) const {
    return positionsWhere(*this, fold, true);
}

Rows Folding::outside(int fold) const {
    return positionsWhere(*this, fold, false);
}

Split Folding::split(const LabelledRows& rows, int fold) const {
    return {rows.at(outside(fold)), rows.at(inside(fold))};
}

Splitter::Splitter(const Recipe& recipe)
    : shuffle_(recipe.validation.shuffle), random_(Random(recipe.seed).stream(splitStream)),
      erased_(erasedRows(recipe.data)) {}

std::vector<std::uint32_t> Splitter::keysOf(RowSpan rows) const {
    std::vector<std::uint32_t> keys(rows.size());
    if (shuffle_)
        std::ranges::transform(rows, keys.begin(), [&](Row row) { return hashOf(random_, sourceRow(erased_, row)); });
    return keys;
}

Split Splitter::holdout(const LabelledRows& rows, double testFraction) const {
    const std::size_t total = rows.rows.size();
    // 1 - 0.9 is a little under 0.1.
    const auto training = static_cast<std::size_t>(total * (1 - testFraction) * (1 + 1e-14));
    if (shuffle_)
        return deal(rows.labels, keysOf(rows.rows), proportionalShares(rows.labels, total - training, 1))
            .split(rows, 0);
    Folding folding{2, std::vector<std::int32_t>(total)};
    std::fill_n(folding.foldOf.begin(), training, 1);
    return folding.split(rows, 0);
}

Folding Splitter::folds(const LabelledRows& rows, int count) const {
    const std::size_t rarer = rows.rarer();
    if (std::cmp_less(rarer, count)) {
        const QString cause = Text::tr("%1 folds need %1 rows of each class, but the rarer class has %2.")
                                  .arg(QString::number(count), formatCount(rarer));
        if (rarer < 2)
            throw InputError(cause + " " + Text::tr("Add rows, or choose another kind of validation."),
                             Remedy{Text::tr("Choose the validation"), "validation.kind"});
        throw InputError(cause + " " + Text::tr("Use fewer folds (validation.folds)."),
                         Remedy{Text::tr("Use %1 folds").arg(rarer), "validation.folds", static_cast<int>(rarer)});
    }
    return deal(rows.labels, keysOf(rows.rows), foldShares(rows, count, shuffle_ ? 0 : rows.labels.front()));
}

Folding Splitter::innerFolds(const LabelledRows& rows) const {
    if (rows.rarer() < 2)
        throw InputError(Text::tr("A threshold rule, a calibration or a choice of penalty needs out-of-fold scores, "
                                  "and so two training rows of each class. Add rows, or go without it."));
    return folds(rows, static_cast<int>(std::min<std::size_t>(5, rows.rarer())));
}

Rows samplePositions(BinaryLabelSpan labels, std::size_t most, int seed) {
    Rows positions(labels.size());
    std::iota(positions.begin(), positions.end(), 0);
    if (labels.size() <= most)
        return positions;
    const Random random = Random(seed).stream(sampleStream);
    for (Row& position : positions)
        position = hashOf(random, position);
    return deal(labels, positions, proportionalShares(labels, most, 0)).inside(0);
}

} // namespace cutpoint
