#include "core/metrics/goodness_of_fit.h"

#include "core/metrics/clustered_error.h"
#include "core/metrics/distributions.h"
#include "core/metrics/logistic_line.h"
#include "core/metrics/score_scale.h"
#include "core/numeric/sort.h"

#include <algorithm>
#include <cmath>
#include <functional>

namespace cutpoint {
namespace {

/// `influence(row)` says how far a row moves the estimate.
CalibrationTerm calibrationTerm(double value, double information, BinaryLabelSpan y, const Clusters& clusters,
                                const std::function<double(std::size_t)>& influence) {
    double reach = z95 / std::sqrt(information);
    if (!clusters.empty()) {
        Buffer<double> influences(y.size());
        for (std::size_t row = 0; row < y.size(); ++row)
            influences[row] = influence(row);
        const auto error = ClusteredError::of(influences, {{y.begin(), y.end()}, 2}, clusters);
        if (!error)
            return {value};
        reach = std::max(reach, error->reach());
    }
    return {value, Interval{value - reach, value + reach}};
}

/// The upper end of each group. A decile that equals the lowest value ends none, as in R's `cut`.
std::vector<double> decileEnds(std::span<const double> values) {
    Buffer<double> sorted(values.begin(), values.end());
    sortNumbers(sorted);
    std::vector<double> ends;
    for (std::size_t tenth = 1; tenth <= 10; ++tenth) {
        // No value lies between this one and the interpolated decile.
        const std::size_t rank = tenth * (sorted.size() - 1);
        const bool between = rank % 10 > 0 && sorted[rank / 10 + 1] > sorted[rank / 10];
        if (between || sorted[rank / 10] > sorted.front())
            ends.push_back(sorted[rank / 10]);
    }
    return ends;
}

} // namespace

ChiSquaredTest ChiSquaredTest::of(double statistic, std::size_t degrees) {
    const double positive = std::max(statistic, 0.0);
    return {positive, degrees, degrees == 0 ? 1 : chiSquaredP(positive, static_cast<double>(degrees))};
}

std::optional<ChiSquaredTest> hosmerLemeshow(std::span<const double> probabilities, BinaryLabelSpan y) {
    struct Group {
        double rows = 0;
        double observed = 0;
        double expected = 0;
    };
    const std::vector<double> ends = decileEnds(probabilities);
    std::vector<Group> groups(ends.size() + 1);
    for (std::size_t row = 0; row < y.size(); ++row) {
        Group& group = groups[std::ranges::lower_bound(ends, probabilities[row]) - ends.begin()];
        group = {group.rows + 1, group.observed + y[row], group.expected + probabilities[row]};
    }
    std::erase_if(groups, [](const Group& group) { return group.rows == 0; });
    if (groups.size() < 3)
        return std::nullopt;
    double statistic = 0;
    for (const auto& [rows, observed, expected] : groups)
        if (const double variance = expected * (1 - expected / rows); variance > 0)
            statistic += (observed - expected) * (observed - expected) / variance;
    return ChiSquaredTest::of(statistic, groups.size() - 2);
}

std::optional<CalibrationTerm> calibrationSlope(std::span<const double> logOdds, BinaryLabelSpan y,
                                                const Clusters& clusters, const Job& job) {
    const std::optional<LogisticLine> line = fitLogisticLine(logOdds, y, [&job] { job.checkpoint(); });
    if (!line)
        return {};
    return calibrationTerm(line->slope, line->spread, y, clusters,
                           [&](std::size_t row) { return line->influence(logOdds[row], y[row]); });
}

std::optional<CalibrationTerm> calibrationIntercept(std::span<const double> logOdds, BinaryLabelSpan y,
                                                    const Clusters& clusters, const Job& job) {
    const std::optional<LogisticLine> line = fitLogisticOffset(logOdds, y, [&job] { job.checkpoint(); });
    if (!line)
        return {};
    return calibrationTerm(line->intercept(), line->information, y, clusters, [&](std::size_t row) {
        return (y[row] - shownScore(ScoreScale::LogOdds, line->intercept() + logOdds[row])) / line->information;
    });
}

} // namespace cutpoint
