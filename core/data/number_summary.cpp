#include "core/data/number_summary.h"

#include "core/numeric/column_kernels.h"
#include "core/numeric/parallel.h"
#include "core/numeric/sort.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace cutpoint {
namespace {

using ColumnSpan = std::span<const Column* const>;
using ByteCounts = std::array<std::uint32_t, 256>;

/// Pixel columns are counted a cache line at a time.
constexpr std::size_t pixelStripe = 64;

std::span<double> movePresentToFront(std::span<double> values) {
    return {values.begin(), std::partition(values.begin(), values.end(), [](double x) { return !std::isnan(x); })};
}

double quantileWithZeros(std::span<double> values, std::size_t zeros, double share) {
    const std::size_t negatives = zeros == 0 ? 0 : std::ranges::count_if(values, [](double x) { return x < 0; });
    auto unsettled = values.begin();
    const auto ranked = [&](std::size_t rank) {
        if (rank >= negatives && rank < negatives + zeros)
            return 0.0;
        const auto place = values.begin() + (rank < negatives ? rank : rank - zeros);
        std::nth_element(unsettled, place, values.end());
        unsettled = place + 1;
        return *place;
    };
    const double position = share * (values.size() + zeros - 1);
    const auto rank = static_cast<std::size_t>(position);
    const double below = ranked(rank);
    return position > rank ? std::lerp(below, ranked(rank + 1), position - rank) : below;
}

/// Sums in units of a power of two near the largest value, so that no square overflows.
void addMoments(NumberSummary& summary, std::span<const double> values, std::size_t zeros) {
    const int exponent = std::clamp(std::ilogb(std::max(-summary.low, summary.high)), -1000, 1000);
    const double shrink = std::ldexp(1.0, -exponent);
    const double origin = summary.low * shrink;
    double sum = zeros * -origin;
    for (const double value : values)
        sum += value * shrink - origin;
    const double mean = origin + sum / summary.count;
    double squares = zeros * mean * mean;
    for (const double value : values)
        squares += (value * shrink - mean) * (value * shrink - mean);
    summary.mean = mean / shrink;
    summary.deviation = std::sqrt(squares / summary.count) / shrink;
}

/// From an even sample, wide enough to miss the median of fewer than one column in a thousand (Floyd and Rivest, 1975).
std::optional<Bracket> bracketOfMedian(const Buffer<double>& values, RowSpan rows) {
    constexpr std::size_t sampleSize = 4096;
    std::vector<double> sample;
    for (std::size_t i = 0; i < sampleSize; ++i)
        if (const double value = values[rows[i * rows.size() / sampleSize]]; !std::isnan(value))
            sample.push_back(value);
    if (sample.size() < 100)
        return {};
    sortNumbers(sample);
    const std::size_t middle = sample.size() / 2;
    const auto reach = static_cast<std::size_t>(1.75 * std::sqrt(sample.size()));
    return Bracket{sample[middle - reach], sample[middle], sample[middle + reach]};
}

/// One pass, with no copy of the column. Empty if the bracket misses the median, or if squares could leave the range
/// of a double.
std::optional<NumberSummary> summariseLong(const Buffer<double>& values, RowSpan rows, const RowSet& set) {
    const std::optional<Bracket> bracket = bracketOfMedian(values, rows);
    if (!bracket)
        return {};
    BracketTally tally = tallyAround(*bracket, values, set);
    const std::size_t lower = (tally.count - 1) / 2;
    const std::size_t upper = tally.count / 2;
    const double size = std::max(-tally.min, tally.max);
    if (lower < tally.belowLow || upper >= tally.upToHigh || size > 1e100 || (size > 0 && size < 1e-100))
        return {};
    sortNumbers(tally.inside);
    const auto ranked = [&](std::size_t rank) {
        if (rank < tally.upToLow)
            return bracket->low;
        if (rank - tally.upToLow >= tally.inside.size())
            return bracket->high;
        return tally.inside[rank - tally.upToLow];
    };
    // A median lies within one deviation of the mean, so the subtraction loses about one bit.
    const double shift = tally.sum / static_cast<double>(tally.count);
    const double variance = tally.squares / static_cast<double>(tally.count) - shift * shift;
    return NumberSummary{tally.count,
                         tally.min,
                         tally.max,
                         std::lerp(ranked(lower), ranked(upper), 0.5),
                         bracket->centre + shift,
                         std::sqrt(std::max(variance, 0.0))};
}

NumberSummary summariseBytes(const ByteCounts& counts, std::size_t rows) {
    const auto ranked = [&](std::size_t rank) {
        int value = 0;
        for (std::size_t seen = counts[0]; seen <= rank;)
            seen += counts[++value];
        return static_cast<double>(value);
    };
    NumberSummary summary{rows, ranked(0), ranked(rows - 1), (ranked((rows - 1) / 2) + ranked(rows / 2)) / 2};
    for (std::size_t value = 0; value < counts.size(); ++value)
        summary.mean += static_cast<double>(value * counts[value]);
    summary.mean /= rows;
    double squares = 0;
    for (std::size_t value = 0; value < counts.size(); ++value)
        squares += counts[value] * (value - summary.mean) * (value - summary.mean);
    summary.deviation = std::sqrt(squares / rows);
    return summary;
}

void summarisePixels(ColumnSpan neighbours, RowSpan rows, NumberSummary* summaries) {
    const auto& first = std::get<PixelCells>(*neighbours.front()->cells);
    // Unpadded, the counts of blank pixels would all fall into a few sets of the cache.
    struct Padded {
        ByteCounts counts{};
        std::array<std::uint32_t, 16> padding{};
    };
    std::vector<Padded> columns(neighbours.size());
    for (const Row row : rows) {
        const std::uint8_t* pixel = first.block->data() + row * first.stride + first.offset;
        for (Padded& column : columns)
            ++column.counts[*pixel++];
    }
    for (const Padded& column : columns)
        *summaries++ = summariseBytes(column.counts, rows.size());
}

NumberSummary summariseSparse(const SparseCells& cells, const RowSet& wanted, std::size_t rows) {
    Buffer<double> values;
    for (std::size_t index = 0; index < cells.rows.size(); ++index)
        if (wanted.contains(cells.rows[index]))
            values.push_back(cells.values[index]);
    return summariseNumbers(values, rows - values.size());
}

/// `set` holds the same rows.
NumberSummary summariseColumn(const Column& column, RowSpan rows, const RowSet& set) {
    if (const auto* sparse = std::get_if<SparseCells>(column.cells.get()))
        return summariseSparse(*sparse, set, rows.size());
    constexpr std::size_t longColumn = 20'000;
    const auto* dense = std::get_if<DenseCells>(column.cells.get());
    if (dense && rows.size() >= std::max(longColumn, dense->values.size() / 30))
        if (const std::optional<NumberSummary> summary = summariseLong(dense->values, rows, set))
            return *summary;
    Buffer<double> values = column.values(rows);
    return summariseNumbers(values);
}

bool areNeighbouringPixels(const Column& left, const Column& right) {
    const auto* first = std::get_if<PixelCells>(left.cells.get());
    const auto* second = std::get_if<PixelCells>(right.cells.get());
    return first && second && first->block == second->block && first->offset + 1 == second->offset;
}

/// Where each unit of work begins: a column, or a stripe of pixels. The last entry is the end.
std::vector<std::size_t> groupStarts(ColumnSpan columns) {
    std::vector<std::size_t> starts;
    for (std::size_t index = 0; index < columns.size(); ++index)
        if (index == 0 || index - starts.back() == pixelStripe ||
            !areNeighbouringPixels(*columns[index - 1], *columns[index]))
            starts.push_back(index);
    starts.push_back(columns.size());
    return starts;
}

} // namespace

Buffer<double> withoutMissing(Buffer<double> values) {
    std::erase_if(values, [](double value) { return std::isnan(value); });
    return values;
}

NumberSummary summariseSpread(std::span<const double> values, std::size_t zeros) {
    NumberSummary summary{values.size() + zeros};
    if (values.empty())
        return summary;
    summary.low = summary.high = zeros > 0 ? 0 : values.front();
    for (const double value : values) {
        summary.low = std::min(summary.low, value);
        summary.high = std::max(summary.high, value);
    }
    addMoments(summary, values, zeros);
    return summary;
}

NumberSummary summariseNumbers(std::span<double> values, std::size_t zeros) {
    values = movePresentToFront(values);
    NumberSummary summary = summariseSpread(values, zeros);
    summary.median = values.empty() ? 0 : quantileWithZeros(values, zeros, 0.5);
    return summary;
}

double quantile(Buffer<double> values, double share) {
    const std::span<double> present = movePresentToFront(values);
    return present.empty() ? 0 : quantileWithZeros(present, 0, share);
}

NumberSummary summariseRows(const Column& column, RowSpan rows) {
    return summariseColumn(column, rows, RowSet(rows));
}

std::vector<NumberSummary> summariseNumbers(ColumnSpan columns, RowSpan rows, const Job& job) {
    std::vector<NumberSummary> summaries(columns.size());
    if (rows.empty())
        return summaries;
    const RowSet set(rows);
    const std::vector<std::size_t> starts = groupStarts(columns);
    parallelFor(starts.size() - 1, [&](std::size_t group) {
        job.checkpoint();
        const std::size_t first = starts[group];
        const Cells& cells = *columns[first]->cells;
        if (std::holds_alternative<PixelCells>(cells))
            summarisePixels(columns.subspan(first, starts[group + 1] - first), rows, &summaries[first]);
        else
            summaries[first] = summariseColumn(*columns[first], rows, set);
    });
    return summaries;
}

} // namespace cutpoint
