#include "core/metrics/cluster_table.h"
#include "core/metrics/threshold_table.h"
#include "core/numeric/loss_kernels.h"
#include "core/numeric/parallel.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numeric>

namespace cutpoint {
namespace {

constexpr std::size_t rankBlock = 1 << 14;

/// Adds up what `sumOf(begin, end)` gives for each block, in an order that the number of threads does not change.
template <class SumOf>
auto sumBlocks(std::size_t count, const SumOf& sumOf) {
    using Sum = decltype(sumOf(count, count));
    std::vector<Sum> sums((count + rankBlock - 1) / rankBlock);
    parallelBlocks(count, rankBlock,
                   [&](std::size_t begin, std::size_t end) { sums[begin / rankBlock] = sumOf(begin, end); });
    return std::accumulate(sums.begin(), sums.end(), Sum{});
}

/// A row's wins are the rows of the other class that it is rightly ranked against; a tie counts half.
struct Wins {
    double total = 0;
    double squaresOfPositives = 0;
    double squaresOfNegatives = 0;
    double precisions = 0; ///< at the score of each positive row

    Wins operator+(const Wins& other) const {
        return {total + other.total, squaresOfPositives + other.squaresOfPositives,
                squaresOfNegatives + other.squaresOfNegatives, precisions + other.precisions};
    }
};

/// Covers the runs of tied positives that start from `begin` to `end`, and the negatives up to each run.
Wins winsOf(std::span<const double> positives, std::span<const double> negatives, std::size_t begin, std::size_t end) {
    std::size_t first = begin;
    std::size_t passed = 0;
    if (begin > 0) {
        first = std::ranges::upper_bound(positives, positives[begin - 1]) - positives.begin();
        passed = std::ranges::upper_bound(negatives, positives[begin - 1]) - negatives.begin();
    }
    Wins wins;
    while (first < end) {
        const double score = positives[first];
        std::size_t last = first + 1;
        while (last < positives.size() && positives[last] == score)
            ++last;
        std::size_t below = passed;
        while (below < negatives.size() && negatives[below] < score)
            ++below;
        std::size_t upTo = below;
        while (upTo < negatives.size() && negatives[upTo] == score)
            ++upTo;

        const double run = last - first;
        const double called = positives.size() - first;
        const double ofPositive = (below + upTo) / 2.0;
        const double ofTiedNegative = called - run / 2;
        wins.total += run * ofPositive;
        wins.squaresOfPositives += run * ofPositive * ofPositive;
        wins.squaresOfNegatives +=
            (below - passed) * called * called + (upTo - below) * ofTiedNegative * ofTiedNegative;
        wins.precisions += run * called / (called + (negatives.size() - below));
        first = last;
        passed = upTo;
    }
    return wins;
}

/// DeLong, DeLong and Clarke-Pearson (1988).
Interval delongInterval(const Wins& wins, double positives, double negatives) {
    const double auc = wins.total / (positives * negatives);
    const auto varianceFrom = [&](double squares, double own, double other) {
        return std::max(0.0, squares / (own * other * other) - auc * auc) / (own - 1);
    };
    const double reach = z95 * std::sqrt(varianceFrom(wins.squaresOfPositives, positives, negatives) +
                                         varianceFrom(wins.squaresOfNegatives, negatives, positives));
    return aucInterval(auc, reach, std::min(positives, negatives));
}

struct Losses {
    double log = 0;
    double squared = 0;

    Losses operator+(const Losses& other) const { return {log + other.log, squared + other.squared}; }
};

Losses lossesOfLogOdds(std::span<const double> logOdds, bool positive) {
    const BinaryLabels labels(maxLossRows, positive ? 1 : 0);
    std::array<double, maxLossRows> errors;
    Losses losses;
    for (std::size_t first = 0; first < logOdds.size(); first += maxLossRows) {
        const std::size_t count = std::min(maxLossRows, logOdds.size() - first);
        const LossSums sums = sumLoss({}, BinaryLabelSpan(labels).first(count), &logOdds[first], errors.data());
        losses = losses + Losses{sums.hinge + sums.smoothing,
                                 std::transform_reduce(errors.data(), errors.data() + count, errors.data(), 0.0)};
    }
    return losses;
}

Losses lossesOfProbabilities(std::span<const double> probabilities, bool positive) {
    Losses losses;
    for (const double probability : probabilities) {
        // As in scikit-learn, a certain mistake costs much, but not without limit.
        const double right = positive ? probability : 1 - probability;
        losses = losses +
                 Losses{-std::log(std::max(right, std::numeric_limits<double>::epsilon())), (1 - right) * (1 - right)};
    }
    return losses;
}

Losses lossesOfClass(ScoreScale scale, std::span<const double> scores, bool positive) {
    const auto lossesOf = scale == ScoreScale::LogOdds ? lossesOfLogOdds : lossesOfProbabilities;
    return sumBlocks(scores.size(), [&](std::size_t begin, std::size_t end) {
        return lossesOf(scores.subspan(begin, end - begin), positive);
    });
}

} // namespace

Interval aucInterval(double auc, double reach, double rarest) {
    return reach < 1e-7 ? wilson(auc, rarest) : Interval{std::max(0.0, auc - reach), std::min(1.0, auc + reach)};
}

Ranking rankOrder(const ThresholdTable& table) {
    const double positives = table.positives().size();
    const double negatives = table.negatives().size();
    const Wins wins = sumBlocks(table.positives().size(), [&](std::size_t begin, std::size_t end) {
        return winsOf(table.positives(), table.negatives(), begin, end);
    });

    Ranking ranking;
    ranking.rocAuc = ratio(wins.total, positives * negatives);
    ranking.averagePrecision = ratio(wins.precisions, positives);
    if (positives < 2 || negatives < 2)
        return ranking;
    if (!table.clusters())
        ranking.rocAucInterval = delongInterval(wins, positives, negatives);
    else if (const std::optional<ClusteredError>& error = table.clusters()->aucError())
        ranking.rocAucInterval = aucInterval(*ranking.rocAuc, error->reach(), error->degrees + 1);
    return ranking;
}

Ranking rank(const ThresholdTable& table) {
    Ranking ranking = rankOrder(table);
    if (showsProbability(table.scale())) {
        const Losses losses = lossesOfClass(table.scale(), table.positives(), true) +
                              lossesOfClass(table.scale(), table.negatives(), false);
        ranking.logLoss = ratio(losses.log, table.size());
        ranking.brier = ratio(losses.squared, table.size());
    }
    return ranking;
}

} // namespace cutpoint
