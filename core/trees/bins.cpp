#include "core/trees/bins.h"

#include "core/base/random.h"
#include "core/numeric/parallel.h"
#include "core/numeric/sort.h"
#include "core/trees/growth.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numbers>
#include <utility>

namespace cutpoint {
namespace {

/// Which of the distinct values begin a bin. A common value gets a bin of its own, and the other bins narrow towards
/// both ends, where a rare class often lies.
std::vector<std::size_t> binStarts(std::span<const Row> counts, std::size_t rows) {
    std::vector<std::size_t> starts;
    for (std::size_t value = 1; value < counts.size(); ++value)
        if (counts.size() <= maxBins || std::max(counts[value - 1], counts[value]) > rows / 32)
            starts.push_back(value);
    if (counts.size() <= maxBins)
        return starts;
    const std::size_t spare = maxBins - starts.size();
    for (std::size_t bin = 1; bin < spare; ++bin) {
        const double share = (1 - std::cos(std::numbers::pi * bin / spare)) / 2;
        starts.push_back(1 + static_cast<std::size_t>(share * (counts.size() - 1)));
    }
    std::ranges::sort(starts);
    starts.erase(std::unique(starts.begin(), starts.end()), starts.end());
    return starts;
}

/// Of the `rows` rows, those beyond `values` hold 0.
std::vector<float> binEdges(Buffer<float> values, std::size_t rows) {
    const std::size_t zeros = rows - values.size();
    if (zeros > 0)
        values.push_back(0);
    sortNumbers(values);
    // Whether a value is new cannot be predicted, so each one writes its run's value and count.
    Buffer<Row> counts(values.size());
    std::size_t distinct = 0;
    Row count = 0;
    for (float previous = std::numeric_limits<float>::quiet_NaN(); const float value : values) {
        const bool repeats = value == std::exchange(previous, value);
        distinct += !repeats;
        count = count * repeats + 1;
        values[distinct - 1] = value;
        counts[distinct - 1] = count + (value == 0) * static_cast<Row>(zeros);
    }
    counts.resize(distinct);
    std::vector<float> edges;
    for (const std::size_t start : binStarts(counts, rows))
        edges.push_back(cutBetween(values[start - 1], values[start]));
    return edges;
}

/// A binary search without branches, which could not be predicted. The edges lie as a complete tree, level by level.
class BinFinder {
public:
    explicit BinFinder(std::span<const float> edges) : leaves_(std::bit_ceil(edges.size() + 1)) {
        for (std::size_t node = 1; node < leaves_; ++node) {
            const std::size_t level = std::bit_floor(node);
            const std::size_t edge = (2 * (node - level) + 1) * (leaves_ / level / 2) - 1;
            tree_[node] = edge < edges.size() ? edges[edge] : std::numeric_limits<float>::infinity();
        }
    }

    void find(std::span<const float> values, std::uint8_t* bins) const {
        constexpr std::size_t together = 8;
        std::size_t first = 0;
        for (; first + together <= values.size(); first += together)
            findEach(std::make_index_sequence<together>(), &values[first], bins + first);
        for (; first < values.size(); ++first)
            findEach(std::make_index_sequence<1>(), &values[first], bins + first);
    }

private:
    /// Several searches take each step together, so that none waits for its own last step.
    template <std::size_t... Each>
    void findEach(std::index_sequence<Each...>, const float* values, std::uint8_t* bins) const {
        std::array<std::size_t, sizeof...(Each)> nodes;
        ((nodes[Each] = 1), ...);
        for (std::size_t level = 1; level < leaves_; level *= 2)
            ((nodes[Each] = 2 * nodes[Each] + (tree_[nodes[Each]] < values[Each])), ...);
        ((bins[Each] = static_cast<std::uint8_t>(nodes[Each] - leaves_)), ...);
    }

    std::size_t leaves_;
    std::array<float, maxBins> tree_{};
};

/// A long column takes its edges from a sample, unless it has so few distinct values that each may have a bin.
std::vector<float> sampledEdges(const Buffer<float>& values, std::size_t rows) {
    constexpr std::size_t sampleSize = 100'000;
    if (values.size() < 3 * sampleSize)
        return binEdges(values, rows);
    Buffer<float> sample(sampleSize);
    // One row at random from each run. A fixed stride could match a cycle in the rows, and miss a whole kind of them.
    const auto runRows = static_cast<Row>(values.size() / sampleSize);
    Random random(0);
    for (std::size_t i = 0; i < sampleSize; ++i)
        sample[i] = values[i * values.size() / sampleSize + random.below(runRows)];
    sortNumbers(sample);
    std::size_t distinct = 1;
    for (std::size_t i = 1; i < sampleSize; ++i)
        distinct += sample[i] != sample[i - 1] ? 1 : 0;
    return distinct > 4 * maxBins ? binEdges(std::move(sample), rows * sampleSize / values.size())
                                  : binEdges(values, rows);
}

BinnedColumn binValues(const Buffer<float>& values, std::size_t rows) {
    BinnedColumn column{sampledEdges(values, rows), Buffer<std::uint8_t>(values.size())};
    const BinFinder finder(column.edges);
    finder.find(values, column.bins.data());
    finder.find(std::array{0.0F}, &column.zeroBin);
    return column;
}

std::vector<BinnedColumn> binCells(const DenseRows<float>& cells, const DesignMatrix& x, const Job& job) {
    // Neighbouring columns share cache lines, so they are read together.
    const std::size_t together = std::clamp<std::size_t>(x.columns / 8, 1, 4);
    std::vector<BinnedColumn> columns(x.columns);
    parallelBlocks(x.columns, together, [&](std::size_t begin, std::size_t end) {
        if (mustStop(job))
            return;
        std::vector<Buffer<float>> values(end - begin);
        for (Buffer<float>& column : values)
            column.resize(x.rows);
        for (std::size_t row = 0; row < x.rows; ++row)
            for (std::size_t column = begin; column < end; ++column)
                values[column - begin][row] = cells.row(row)[column];
        for (std::size_t column = begin; column < end && !mustStop(job); ++column)
            columns[column] = binValues(values[column - begin], x.rows);
    });
    return columns;
}

/// A column that is mostly filled is quicker to read with a bin for every row.
bool isSparse(std::size_t stored, std::size_t rows) {
    return stored < rows / 16;
}

/// Makes a column of bytes sparse, if it is nearly all zeros.
void dropZeros(BinnedColumn& column) {
    const std::size_t rows = column.bins.size();
    Rows stored;
    for (Row row = 0; row < rows; ++row) {
        if (column.bins[row] == 0)
            continue;
        stored.push_back(row);
        if (!isSparse(stored.size(), rows))
            return;
    }
    Buffer<std::uint8_t> bins(stored.size());
    std::ranges::transform(stored, bins.begin(), [&](Row row) { return column.bins[row]; });
    column.sparse = true;
    column.rows = std::move(stored);
    column.bins = std::move(bins);
}

/// Bytes are their own bins, and need only be turned from rows into columns.
std::vector<BinnedColumn> binCells(const DenseRows<std::uint8_t>& cells, const DesignMatrix& x, const Job& job) {
    std::vector<BinnedColumn> columns(x.columns);
    for (std::size_t column = 0; column < x.columns; ++column) {
        columns[column].bins.resize(x.rows);
        columns[column].inMatrix = {cells.row(0) + column, cells.stride};
        for (std::size_t bin = 1; bin < maxBins; ++bin)
            columns[column].edges.push_back(bin - 0.5F);
    }
    parallelBlocks(x.rows, 256, [&](std::size_t begin, std::size_t end) {
        job.checkpoint();
        const std::size_t stride = cells.stride;
        for (std::size_t column = 0; column < x.columns; ++column) {
            const std::uint8_t* cell = cells.row(begin) + column;
            for (std::uint8_t& bin : std::span(columns[column].bins).subspan(begin, end - begin))
                bin = *std::exchange(cell, cell + stride);
        }
    });
    parallelFor(x.columns, [&](std::size_t column) { dropZeros(columns[column]); });
    return columns;
}

void setRows(BinnedColumn& column, Rows stored, std::size_t rows) {
    column.sparse = isSparse(stored.size(), rows);
    if (column.sparse) {
        column.rows = std::move(stored);
        return;
    }
    Buffer<std::uint8_t> bins(rows, column.zeroBin);
    for (std::size_t entry = 0; entry < stored.size(); ++entry)
        bins[stored[entry]] = column.bins[entry];
    column.bins = std::move(bins);
}

std::vector<BinnedColumn> binCells(const SparseRows& cells, const DesignMatrix& x, const Job& job) {
    std::vector<Rows> rows(x.columns);
    std::vector<Buffer<float>> values(x.columns);
    for (Row row = 0; row < x.rows; ++row) {
        job.checkpoint();
        for (std::size_t entry = cells.starts[row]; entry < cells.starts[row + 1]; ++entry) {
            const std::size_t column = cells.columns[entry];
            rows[column].push_back(row);
            values[column].push_back(cells.values[entry]);
        }
    }
    std::vector<BinnedColumn> columns(x.columns);
    parallelFor(x.columns, [&](std::size_t column) {
        if (mustStop(job))
            return;
        columns[column] = binValues(values[column], x.rows);
        setRows(columns[column], std::move(rows[column]), x.rows);
    });
    return columns;
}

} // namespace

std::vector<BinnedColumn> binColumns(const DesignMatrix& x, const Job& job) {
    return std::visit([&](const auto& cells) { return binCells(cells, x, job); }, x.storage);
}

} // namespace cutpoint
