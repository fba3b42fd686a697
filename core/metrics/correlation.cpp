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

} // namespace

std::optional<double> Correlation::p() const {
    if (!value || rows < 3)
        return {};
    const double degrees = rows - 2.0;
    return fisherP(degrees * *value * *value / (1 - *value * *value), 1, degrees);
}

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

Correlation CorrelatedColumn::with(const CorrelatedColumn& other) const {
    if (!ranked_ || (complete_ && other.complete_))
        return pearson(other);
    // Ranks are taken among the shared rows alone.
    Buffer<double> first;
    Buffer<double> second;
    for (std::size_t row = 0; row < values_.size(); ++row)
        if (!std::isnan(values_[row] + other.values_[row])) {
            first.push_back(values_[row]);
            second.push_back(other.values_[row]);
        }
    return CorrelatedColumn(std::move(first), CorrelationKind::Spearman)
        .pearson({std::move(second), CorrelationKind::Spearman});
}

Correlation CorrelatedColumn::pearson(const CorrelatedColumn& other) const {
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
    return {value ? std::optional(std::clamp(*value, -1.0, 1.0)) : std::nullopt, static_cast<std::size_t>(rows)};
}

} // namespace cutpoint
