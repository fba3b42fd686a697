#include "core/trees/bins.h"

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
std::vector<std::size_t> binStarts(std::span<const std::size_t> counts, std::size_t rows) {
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
    std::vector<std::size_t> counts;
    for (const float value : values) {
        if (counts.empty() || value != values[counts.size() - 1]) {
            values[counts.size()] = value;
            counts.push_back(value == 0 ? zeros : 0);
        }
        ++counts.back();
    }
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

    /// Several searches take each step together, so that none waits for its own last step.
    void find(std::span<const float> values, std::uint8_t* bins) const {
        std::array<std::uint32_t, 64> nodes{};
        for (std::size_t first = 0; first < values.size(); first += nodes.size()) {
            const std::size_t count = std::min(nodes.size(), values.size() - first);
            nodes.fill(1);
            for (std::size_t level = 1; level < leaves_; level *= 2)
                for (std::size_t index = 0; index < count; ++index)
                    nodes[index] = 2 * nodes[index] + (tree_[nodes[index]] < values[first + index]);
            for (std::size_t index = 0; index < count; ++index)
                bins[first + index] = static_cast<std::uint8_t>(nodes[index] - leaves_);
        }
    }

private:
    std::size_t leaves_;
    std::array<float, maxBins> tree_{};
};

BinnedColumn binValues(const Buffer<float>& values, std::size_t rows) {
    BinnedColumn column{binEdges(values, rows), Buffer<std::uint8_t>(values.size())};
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
    return columns;
}

/// A column that is mostly filled is quicker to read with a bin for every row.
void setRows(BinnedColumn& column, Rows stored, std::size_t rows) {
    column.sparse = stored.size() < rows / 16;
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
