#include "core/metrics/cross_table.h"

#include "core/metrics/confusion.h"
#include "core/metrics/distributions.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <numeric>

namespace cutpoint {
namespace {

double totalOf(const auto& counts) {
    return std::accumulate(counts.begin(), counts.end(), 0.0);
}

CrossTable withoutEmptyLevels(CrossTable table) {
    std::erase_if(table.counts, [](const auto& level) { return totalOf(level) == 0; });
    return table;
}

CrossTable compacted(const CrossTable& table) {
    return withoutEmptyLevels(withoutEmptyLevels(table).transposed()).transposed();
}

/// Merges the rarest levels until each has this many rows, if all together have.
CrossTable withLevelsOfAtLeast(double rows, CrossTable table) {
    std::ranges::stable_sort(table.counts, {}, [](const auto& level) { return totalOf(level); });
    CrossTable merged;
    double left = totalOf(table.levelTotals());
    for (const auto& level : table.counts) {
        if (merged.counts.empty() || (totalOf(merged.counts.back()) >= rows && left >= rows))
            merged.counts.push_back(level);
        else
            std::ranges::transform(merged.counts.back(), level, merged.counts.back().begin(), std::plus());
        left -= totalOf(level);
    }
    return merged;
}

/// Merges levels, and any of many classes, until every cell expects a row. One row in a cell that expects a small part
/// of one would seem strong evidence.
CrossTable withoutRareCells(CrossTable table) {
    const double all = totalOf(table.levelTotals());
    // Rare classes go first, since for the sake of one even common levels would be merged.
    const double ofClass = std::min(all / std::ranges::min(table.levelTotals()), std::sqrt(all));
    if (const CrossTable fewer = withLevelsOfAtLeast(ofClass, table.transposed()); fewer.counts.size() > 1)
        table = fewer.transposed();
    return withLevelsOfAtLeast(all / std::ranges::min(table.classTotals()), table);
}

/// Some rows, as those of one class and the rest.
struct OwnAndOthers {
    double own = 0;
    double others = 0;

    void add(const std::vector<std::size_t>& level, std::size_t id) {
        own += static_cast<double>(level[id]);
        others += totalOf(level) - static_cast<double>(level[id]);
    }
    std::optional<double> share() const { return ratio(own, own + others); }
};

/// The pairs of a row of one class and another row, and those that the scores put in order. A tie counts a half.
struct RankedPairs {
    double wins = 0;
    double all = 0;

    /// `scores` has one for each level.
    void add(const CrossTable& table, std::size_t id, const std::vector<double>& scores) {
        std::map<double, OwnAndOthers> byScore;
        for (std::size_t level = 0; level < scores.size(); ++level)
            byScore[scores[level]].add(table.counts[level], id);
        OwnAndOthers passed;
        for (const auto& [score, rows] : byScore) {
            wins += rows.own * (passed.others + rows.others / 2);
            passed = {passed.own + rows.own, passed.others + rows.others};
        }
        all += passed.own * passed.others;
    }
};

/// The share of a class at each level, in all these tables but `skipped`.
std::vector<double> sharesByLevel(std::span<const CrossTable> tables, std::size_t id, const CrossTable* skipped) {
    std::vector<OwnAndOthers> levels(tables.front().counts.size());
    OwnAndOthers all;
    for (const CrossTable& table : tables)
        for (std::size_t level = 0; &table != skipped && level < levels.size(); ++level) {
            levels[level].add(table.counts[level], id);
            all.add(table.counts[level], id);
        }
    std::vector<double> shares(levels.size());
    std::ranges::transform(levels, shares.begin(),
                           [&](const OwnAndOthers& level) { return level.share().value_or(all.share().value_or(0)); });
    return shares;
}

/// Fisher's exact test: visits every table with the same totals, and adds up those no likelier than the one observed.
/// A table's probability is proportional to 1 over the product of the factorials of its cells.
class ExactTest {
public:
    explicit ExactTest(const CrossTable& table) {
        for (const double total : table.levelTotals())
            levelsLeft_.push_back(static_cast<int>(total));
        for (const double total : table.classTotals())
            classesLeft_.push_back(static_cast<int>(total));
        // The last level and class follow from the others, so they had best be the largest.
        std::ranges::sort(levelsLeft_);
        std::ranges::sort(classesLeft_);
        logFactorials_.resize(static_cast<std::size_t>(totalOf(levelsLeft_)) + 1);
        for (std::size_t n = 2; n < logFactorials_.size(); ++n)
            logFactorials_[n] = logFactorials_[n - 1] + std::log(n);
        for (const auto& level : table.counts)
            for (const std::size_t count : level)
                observed_ += logFactorials_[count];
        logScale_ = logFactorialsOf(levelsLeft_) + logFactorialsOf(classesLeft_) - logFactorials_.back();
    }

    /// Empty if there are too many tables.
    std::optional<double> p() {
        fill(0, 0, 0);
        return stepsLeft_ > 0 ? std::optional(std::min(1.0, p_)) : std::nullopt;
    }

private:
    double logFactorialsOf(const std::vector<int>& counts) const {
        double sum = 0;
        for (const int count : counts)
            sum += logFactorials_[count];
        return sum;
    }

    /// Tries each count in one cell. `filled` is the sum of the log factorials of the cells before it.
    void fill(std::size_t level, std::size_t id, double filled) {
        if (level + 1 == levelsLeft_.size()) {
            constexpr double rounding = 1e-7;
            if (const double all = filled + logFactorialsOf(classesLeft_); all >= observed_ - rounding)
                p_ += std::exp(logScale_ - all);
            return;
        }
        const bool lastClass = id + 1 == classesLeft_.size();
        const int later = std::reduce(classesLeft_.begin() + static_cast<std::ptrdiff_t>(id) + 1, classesLeft_.end());
        const int most = std::min(levelsLeft_[level], classesLeft_[id]);
        for (int count = std::max(0, levelsLeft_[level] - later); count <= most && --stepsLeft_ > 0; ++count) {
            levelsLeft_[level] -= count;
            classesLeft_[id] -= count;
            fill(level + lastClass, lastClass ? 0 : id + 1, filled + logFactorials_[count]);
            levelsLeft_[level] += count;
            classesLeft_[id] += count;
        }
    }

    std::vector<int> levelsLeft_;
    std::vector<int> classesLeft_;
    std::vector<double> logFactorials_;
    double observed_ = 0;
    double logScale_ = 0;
    double p_ = 0;
    int stepsLeft_ = 2'000'000;
};

} // namespace

std::vector<double> CrossTable::levelTotals() const {
    std::vector<double> totals(counts.size());
    std::ranges::transform(counts, totals.begin(), [](const auto& level) { return totalOf(level); });
    return totals;
}

std::vector<double> CrossTable::classTotals() const {
    return transposed().levelTotals();
}

CrossTable CrossTable::transposed() const {
    CrossTable turned;
    turned.counts.resize(counts.empty() ? 0 : counts.front().size());
    for (const auto& level : counts)
        for (std::size_t id = 0; id < level.size(); ++id)
            turned.counts[id].push_back(level[id]);
    return turned;
}

std::optional<CrossTable::Test> CrossTable::test() const {
    constexpr std::size_t mostExactCells = 40;
    CrossTable table = compacted(*this);
    std::vector<double> levels = table.levelTotals();
    std::vector<double> classes = table.classTotals();
    if (levels.size() < 2 || classes.size() < 2)
        return {};
    const double all = totalOf(levels);
    const bool sparse = std::ranges::min(levels) * std::ranges::min(classes) < 5 * all;
    if (sparse && levels.size() * classes.size() <= mostExactCells)
        if (const std::optional<double> p = ExactTest(table).p())
            return Test{.p = *p, .isExact = true};

    if (std::ranges::min(levels) * std::ranges::min(classes) < all) {
        table = withoutRareCells(table);
        levels = table.levelTotals();
        classes = table.classTotals();
        if (levels.size() < 2)
            return {};
    }
    const double degrees = (levels.size() - 1.0) * (classes.size() - 1.0);
    const double yates = degrees == 1 ? 0.5 : 0;
    double statistic = 0;
    for (std::size_t level = 0; level < levels.size(); ++level)
        for (std::size_t id = 0; id < classes.size(); ++id) {
            const double expected = levels[level] * classes[id] / all;
            statistic += std::pow(std::max(0.0, std::abs(table.counts[level][id] - expected) - yates), 2) / expected;
        }
    return Test{.p = chiSquaredP(statistic, degrees), .isApproximate = sparse};
}

std::optional<double> CrossTable::standardisedDifference() const {
    const CrossTable table = compacted(*this);
    const std::vector<double> classes = table.classTotals();
    double sum = 0;
    for (std::size_t first = 0; first < classes.size(); ++first)
        for (std::size_t second = 0; second < first; ++second) {
            // With shares a and b, the Mahalanobis distance under their mean covariance is √(q / (1 − q / 4)), where
            // q = Σ (a − b)² / ((a + b) / 2). It is infinite for classes that share no level.
            double q = 0;
            for (const auto& level : table.counts) {
                const double a = level[first] / classes[first], b = level[second] / classes[second];
                q += ratio(2 * (a - b) * (a - b), a + b).value_or(0);
            }
            if (q > 4 - 1e-12)
                return {};
            sum += std::sqrt(q / (1 - q / 4));
        }
    return ratio(sum, classes.size() * (classes.size() - 1.0) / 2);
}

std::optional<double> CrossTable::auc(std::size_t id) const {
    RankedPairs pairs;
    pairs.add(*this, id, sharesByLevel({this, 1}, id, nullptr));
    return ratio(pairs.wins, pairs.all);
}

std::optional<double> crossValidatedAuc(std::span<const CrossTable> folds, std::size_t id) {
    RankedPairs pairs;
    for (const CrossTable& fold : folds)
        pairs.add(fold, id, sharesByLevel(folds, id, &fold));
    return ratio(pairs.wins, pairs.all);
}

} // namespace cutpoint
