#include "core/metrics/group_tests.h"

#include "core/metrics/confusion.h"
#include "core/metrics/distributions.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace cutpoint {
namespace {

/// Drops the empty groups. False unless two or more remain, each with a variance.
bool keepComparable(std::vector<SampleMoments>& groups) {
    std::erase_if(groups, [](const SampleMoments& group) { return group.count == 0; });
    return groups.size() > 1 && std::ranges::min(groups, {}, &SampleMoments::count).count > 1;
}

double standardErrorOf(const SampleMoments& group) {
    return group.deviation / std::sqrt(group.count);
}

std::optional<double> welchTTest(const SampleMoments& first, const SampleMoments& second) {
    const double error = std::hypot(standardErrorOf(first), standardErrorOf(second));
    if (error == 0)
        return {};
    const auto part = [error](const SampleMoments& group) {
        return std::pow(standardErrorOf(group) / error, 4) / (group.count - 1);
    };
    return fTestP(std::pow((first.mean - second.mean) / error, 2), 1, 1 / (part(first) + part(second)));
}

/// Welch (1951).
std::optional<double> welchAnova(const std::vector<SampleMoments>& groups) {
    const double unit = std::ranges::min(groups, {}, &SampleMoments::deviation).deviation;
    if (unit == 0)
        return {};
    const auto weightOf = [unit](const SampleMoments& group) { return std::pow(unit / standardErrorOf(group), 2); };
    double weights = 0;
    for (const SampleMoments& group : groups)
        weights += weightOf(group);
    double mean = 0;
    for (const SampleMoments& group : groups)
        mean += weightOf(group) / weights * group.mean;

    const double k = groups.size();
    double between = 0;
    double lambda = 0;
    for (const SampleMoments& group : groups) {
        between += std::pow((group.mean - mean) / standardErrorOf(group), 2) / (k - 1);
        lambda += std::pow(1 - weightOf(group) / weights, 2) / (group.count - 1) / (k * k - 1);
    }
    return fTestP(between / (1 + 2 * (k - 2) * lambda), k - 1, 1 / (3 * lambda));
}

/// The exact test of Mann and Whitney's U for groups of m and n values without ties. The number of rankings with
/// each U is a coefficient of the product of (1 − q^(n + i)) / (1 − q^i) for i from 1 to m.
double exactRankSumP(double u, int m, int n) {
    const int tail = static_cast<int>(std::min(u, m * n - u));
    std::vector<double> rankings(tail + 1);
    rankings[0] = 1;
    double all = 1;
    for (int i = 1; i <= m; ++i) {
        for (int power = tail; power >= n + i; --power)
            rankings[power] -= rankings[power - n - i];
        for (int power = i; power <= tail; ++power)
            rankings[power] += rankings[power - i];
        all = all * (n + i) / i;
    }
    return std::min(1.0, 2 * std::reduce(rankings.begin(), rankings.end()) / all);
}

double winsFromRanks(double rankSum, double count) {
    return rankSum - count * (count + 1) / 2;
}

} // namespace

std::optional<double> welchP(std::vector<SampleMoments> groups) {
    if (!keepComparable(groups))
        return {};
    return groups.size() == 2 ? welchTTest(groups[0], groups[1]) : welchAnova(groups);
}

std::optional<double> standardisedDifference(std::vector<SampleMoments> groups) {
    if (!keepComparable(groups))
        return {};
    double sum = 0;
    for (auto first = groups.begin(); first != groups.end(); ++first)
        for (auto second = groups.begin(); second != first; ++second)
            if (first->mean != second->mean)
                sum += std::abs(first->mean - second->mean) / std::hypot(first->deviation, second->deviation);
    const double pairs = groups.size() * (groups.size() - 1.0) / 2;
    return std::isfinite(sum) ? std::optional(std::sqrt(2) * sum / pairs) : std::nullopt;
}

RankSums RankSums::of(std::span<const ValueTally> groups, const ValueTally& pooled) {
    const std::vector<double> midranks = pooled.midranks();
    RankSums ranks;
    for (const double run : pooled.counts)
        ranks.ties += run * (run * run - 1);
    for (const ValueTally& group : groups) {
        double sum = 0;
        auto place = pooled.values.begin();
        for (std::size_t i = 0; i < group.values.size(); ++i) {
            place = std::find(place, pooled.values.end(), group.values[i]);
            sum += group.counts[i] * midranks[place - pooled.values.begin()];
        }
        ranks.counts.push_back(group.total);
        ranks.sums.push_back(sum);
    }
    return ranks;
}

std::optional<double> RankSums::auc(std::size_t group) const {
    const double others = std::reduce(counts.begin(), counts.end()) - counts[group];
    return ratio(winsFromRanks(sums[group], counts[group]), counts[group] * others);
}

std::optional<double> RankSums::p() const {
    const double all = std::reduce(counts.begin(), counts.end());
    std::vector<std::size_t> groups;
    for (std::size_t group = 0; group < counts.size(); ++group)
        if (counts[group] > 0)
            groups.push_back(group);
    if (groups.size() < 2)
        return {};
    const double rankVariance = (all * (all * all - 1) - ties) / (12 * (all - 1));
    if (rankVariance <= 0)
        return {};

    if (groups.size() == 2) {
        constexpr double exactBelow = 50;
        const double m = counts[groups[0]], n = counts[groups[1]];
        const double u = winsFromRanks(sums[groups[0]], m);
        if (ties == 0 && std::max(m, n) < exactBelow)
            return exactRankSumP(u, static_cast<int>(m), static_cast<int>(n));
        const double corrected = std::max(0.0, std::abs(u - m * n / 2) - 0.5);
        return normalP(corrected / std::sqrt(rankVariance * m * n / all));
    }
    double between = 0;
    for (const std::size_t group : groups)
        between += counts[group] * std::pow(sums[group] / counts[group] - (all + 1) / 2, 2);
    return chiSquaredP(between / rankVariance, groups.size() - 1.0);
}

} // namespace cutpoint
