#include "core/metrics/tally.h"

#include "core/numeric/sort.h"

#include <algorithm>
#include <cmath>

namespace cutpoint {

void ValueTally::append(double value, std::size_t count) {
    if (count == 0)
        return;
    total += count;
    if (!values.empty() && values.back() == value) {
        counts.back() += count;
        return;
    }
    values.push_back(value + 0.0); // -0 becomes 0
    counts.push_back(count);
}

ValueTally ValueTally::of(std::span<double> values, std::size_t zeros) {
    sortNumbers(values);
    const std::size_t negatives = std::ranges::lower_bound(values, 0.0) - values.begin();
    ValueTally tally;
    for (const double value : values.first(negatives))
        tally.append(value, 1);
    tally.append(0, zeros);
    for (const double value : values.subspan(negatives))
        tally.append(value, 1);
    return tally;
}

ValueTally ValueTally::pooled(std::span<const ValueTally> samples) {
    if (samples.size() < 2)
        return samples.empty() ? ValueTally() : samples.front();
    const ValueTally first = pooled(samples.first(samples.size() / 2));
    const ValueTally second = pooled(samples.subspan(samples.size() / 2));
    ValueTally both;
    for (std::size_t i = 0, j = 0; i < first.values.size() || j < second.values.size();) {
        const bool fromFirst =
            j == second.values.size() || (i < first.values.size() && first.values[i] <= second.values[j]);
        const ValueTally& source = fromFirst ? first : second;
        const std::size_t next = fromFirst ? i++ : j++;
        both.append(source.values[next], source.counts[next]);
    }
    return both;
}

double ValueTally::quantile(double share) const {
    const double position = share * static_cast<double>(total - 1);
    const auto rank = static_cast<std::size_t>(position);
    std::size_t index = 0;
    std::size_t passed = counts[0];
    while (passed <= rank)
        passed += counts[++index];
    const bool between = passed == rank + 1 && passed < total;
    return between ? std::lerp(values[index], values[index + 1], position - rank) : values[index];
}

SampleMoments ValueTally::moments() const {
    const double count = total;
    if (values.size() < 2)
        return {count, values.empty() ? 0 : values.front()};
    // In units of the largest value, no power overflows.
    const double unit = std::max(-values.front(), values.back());
    double mean = 0;
    for (std::size_t i = 0; i < values.size(); ++i)
        mean += counts[i] * (values[i] / unit);
    mean /= count;
    double squares = 0;
    double cubes = 0;
    for (std::size_t i = 0; i < values.size(); ++i) {
        const double gap = values[i] / unit - mean;
        squares += counts[i] * gap * gap;
        cubes += counts[i] * gap * gap * gap;
    }
    return {count, mean * unit, std::sqrt(squares / (count - 1)) * unit,
            cubes / count / std::pow(squares / count, 1.5)};
}

std::vector<double> ValueTally::midranks() const {
    std::vector<double> ranks(values.size());
    std::size_t below = 0;
    for (std::size_t i = 0; i < values.size(); below += counts[i++])
        ranks[i] = below + (counts[i] + 1) / 2.0;
    return ranks;
}

} // namespace cutpoint
