#include "core/metrics/correlation.h"

#include "core/data/number_summary.h"
#include "core/metrics/confusion.h"
#include "core/metrics/distributions.h"
#include "core/metrics/tally.h"

#include <algorithm>
#include <cmath>

namespace cutpoint {
namespace {

void replaceByRanks(Buffer<double>& values) {
    Buffer<double> present = withoutMissing(values);
    const ValueTally tally = ValueTally::of(present);
    const std::vector<double> ranks = tally.midranks();
    for (double& value : values)
        if (!std::isnan(value))
            value = ranks[std::ranges::lower_bound(tally.values, value) - tally.values.begin()];
}

std::optional<double> independentP(double correlation, double rows) {
    if (rows < 3)
        return {};
    return fTestP((rows - 2) * correlation * correlation / (1 - correlation * correlation), 1, rows - 2);
}

/// `productAt(row)` is that of the row's two deviations from their means, or NaN.
std::optional<double> clusteredCovarianceP(const Clusters& clusters, const auto& productAt) {
    constexpr double minClusters = 5;
    double score = 0, variance = 0, rows = 0, squaredSizes = 0;
    for (const Rows& cluster : clusters) {
        double sum = 0;
        double size = 0;
        for (const Row row : cluster)
            if (const double product = productAt(row); !std::isnan(product)) {
                sum += product;
                size += 1;
            }
        score += sum;
        variance += sum * sum;
        rows += size;
        squaredSizes += size * size;
    }
    if (variance == 0 || rows * rows < minClusters * squaredSizes)
        return {};
    return chiSquaredP(score * score / variance, 1);
}

} // namespace

CorrelatedColumn::CorrelatedColumn(Buffer<double> values, CorrelationKind kind)
    : values_(std::move(values)), ranked_(kind == CorrelationKind::Spearman) {
    double largest = 0;
    for (const double value : values_) {
        complete_ &= !std::isnan(value);
        largest = std::max(largest, std::abs(value));
    }
    if (ranked_)
        replaceByRanks(values_);
    else if (largest > 0)
        for (double& value : values_)
            value /= largest;
}

Correlation CorrelatedColumn::with(const CorrelatedColumn& other, const Clusters& clusters) const {
    if (!ranked_ || (complete_ && other.complete_))
        return pearson(other, clusters);
    // Ranks are taken among the shared rows alone.
    Buffer<double> first = values_;
    Buffer<double> second = other.values_;
    for (std::size_t row = 0; row < values_.size(); ++row)
        if (std::isnan(first[row] + second[row]))
            first[row] = second[row] = NAN;
    return CorrelatedColumn(std::move(first), CorrelationKind::Spearman)
        .pearson({std::move(second), CorrelationKind::Spearman}, clusters);
}

Correlation CorrelatedColumn::pearson(const CorrelatedColumn& other, const Clusters& clusters) const {
    std::size_t origin = 0;
    while (origin < values_.size() && std::isnan(values_[origin] + other.values_[origin]))
        ++origin;
    // Measured from one of its own values, a column loses no digits to a large mean, and a constant one is exactly 0.
    double rows = 0, sumX = 0, sumY = 0, sumXX = 0, sumYY = 0, sumXY = 0;
    for (std::size_t row = origin; row < values_.size(); ++row) {
        const double x = values_[row] - values_[origin];
        const double y = other.values_[row] - other.values_[origin];
        if (std::isnan(x + y))
            continue;
        rows += 1;
        sumX += x;
        sumY += y;
        sumXX += x * x;
        sumYY += y * y;
        sumXY += x * y;
    }
    const std::optional<double> value =
        ratio(rows * sumXY - sumX * sumY, std::sqrt((rows * sumXX - sumX * sumX) * (rows * sumYY - sumY * sumY)));
    if (!value)
        return {.rows = static_cast<std::size_t>(rows)};
    const double correlation = std::clamp(*value, -1.0, 1.0);
    const auto productAt = [&, meanX = sumX / rows, meanY = sumY / rows](Row row) {
        return (values_[row] - values_[origin] - meanX) * (other.values_[row] - other.values_[origin] - meanY);
    };
    return {correlation, static_cast<std::size_t>(rows),
            clusters.empty() ? independentP(correlation, rows) : clusteredCovarianceP(clusters, productAt)};
}

} // namespace cutpoint
