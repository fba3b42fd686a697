#include "core/data/column_summary.h"

#include "core/base/text.h"
#include "core/data/recent_values.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <unordered_map>

namespace cutpoint {
namespace {

/// Calls `visit(value, count)` for the cells of a column of numbers that are not missing.
template <class Visit>
void forEachNumber(const Column& column, std::size_t rows, Visit visit) {
    const auto visitAll = [&](const auto& values) {
        for (const double value : values)
            if (!std::isnan(value))
                visit(value, 1);
    };
    if (const auto* dense = std::get_if<DenseCells>(column.cells.get())) {
        visitAll(dense->values);
    } else if (const auto* sparse = std::get_if<SparseCells>(column.cells.get())) {
        if (sparse->values.size() < rows)
            visit(0.0, rows - sparse->values.size());
        visitAll(sparse->values);
    } else {
        const auto& pixels = std::get<PixelCells>(*column.cells);
        for (std::size_t row = 0; row < rows; ++row)
            visit((*pixels.block)[row * pixels.stride + pixels.offset], 1);
    }
}

std::vector<std::size_t> levelCounts(const CodedCells& cells) {
    std::vector<std::size_t> counts(cells.levels.size());
    for (const std::int32_t code : cells.codes)
        if (code >= 0)
            ++counts[code];
    return counts;
}

ColumnSummary summariseLevels(const CodedCells& cells, std::size_t bins) {
    std::vector<std::size_t> counts = levelCounts(cells);
    std::erase(counts, 0);
    return {.missing = cells.codes.size() - std::reduce(counts.begin(), counts.end()),
            .levels = counts.size(),
            .histogram = {counts.begin(), counts.begin() + std::min(bins, counts.size())}};
}

} // namespace

std::vector<ValueCount> distinctValues(const Column& column, std::size_t rows, std::size_t maxValues) {
    std::vector<ValueCount> values;
    if (const CodedCells* coded = column.coded()) {
        const std::vector<std::size_t> counts = levelCounts(*coded);
        for (std::size_t level = 0; level < std::min(maxValues, counts.size()); ++level)
            values.push_back({coded->levels[level], counts[level]});
        return values;
    }
    std::unordered_map<double, std::size_t> counts;
    // Nearly every cell of a label is found here by its bits, with no search of the map to mispredict.
    RecentValues<std::pair<const double, std::size_t>*> recent{};
    forEachNumber(column, rows, [&](double value, std::size_t count) {
        auto*& entry = slotOf(recent, value);
        if (!entry || entry->first != value) {
            if (counts.size() == maxValues && !counts.contains(value))
                return;
            entry = &*counts.try_emplace(value + 0.0).first; // -0 becomes 0
        }
        entry->second += count;
    });
    std::vector<std::pair<double, std::size_t>> rising(counts.begin(), counts.end());
    std::ranges::sort(rising);
    for (const auto& [value, count] : rising)
        values.push_back({formatExact(value), count});
    return values;
}

ColumnSummary summarise(const Column& column, std::size_t rows, std::size_t bins) {
    if (const CodedCells* coded = column.coded())
        return summariseLevels(*coded, bins);
    ColumnSummary summary{.missing = rows};
    double low = std::numeric_limits<double>::infinity();
    double high = -low;
    forEachNumber(column, rows, [&](double value, std::size_t count) {
        low = std::min(low, value);
        high = std::max(high, value);
        summary.missing -= count;
    });
    if (summary.missing == rows)
        return summary;
    summary.range = {low, high};
    summary.histogram.resize(bins);
    const double halfWidth = high / 2 - low / 2; // the whole may overflow
    forEachNumber(column, rows, [&](double value, std::size_t count) {
        const double share = halfWidth > 0 ? (value / 2 - low / 2) / halfWidth : 0.5;
        summary.histogram[share < 1 ? static_cast<std::size_t>(share * bins) : bins - 1] += count;
    });
    return summary;
}

} // namespace cutpoint
