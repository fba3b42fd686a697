#include "core/trees/binned_rows.h"

#include "core/numeric/parallel.h"
#include "core/trees/growth.h"

#include <array>

namespace cutpoint {
namespace {

/// Histograms with more slots than this fall out of the cache, so wide data gets coarser ones.
constexpr std::size_t cachedSlots = 1 << 15;
constexpr std::size_t coarsestSlots = 32;
constexpr std::size_t rowsPerBlock = 2048;

struct BinUse {
    std::vector<std::uint8_t> occupied; ///< empty if the column cannot be cut
    std::uint8_t commonest = 0;
    bool skipsCommonest = false;
};

BinUse binUse(const BinnedColumn& column, std::size_t rows, std::size_t minLeaf) {
    // Four counts for each bin, so that a run of one bin does not wait on itself.
    std::array<std::array<Row, 4>, maxBins> partial{};
    for (std::size_t entry = 0; entry < column.bins.size(); ++entry)
        ++partial[column.bins[entry]][entry % 4];
    partial[column.zeroBin][0] += static_cast<Row>(rows - column.bins.size());
    BinUse use;
    std::size_t most = 0;
    for (std::size_t bin = 0; bin < column.binCount(); ++bin) {
        const std::size_t count = std::accumulate(partial[bin].begin(), partial[bin].end(), std::size_t{0});
        if (count > 0)
            use.occupied.push_back(static_cast<std::uint8_t>(bin));
        if (count > most) {
            most = count;
            use.commonest = static_cast<std::uint8_t>(bin);
        }
    }
    use.skipsCommonest = 2 * most > rows;
    return rows - most < minLeaf ? BinUse() : use;
}

std::size_t slotsPerFeature(const std::vector<BinUse>& uses) {
    const auto slotsWith = [&](std::size_t limit) {
        return std::transform_reduce(uses.begin(), uses.end(), std::size_t{0}, std::plus(),
                                     [&](const BinUse& use) { return std::min(use.occupied.size(), limit); });
    };
    std::size_t limit = maxBins;
    while (limit > coarsestSlots && slotsWith(limit) > cachedSlots)
        limit /= 2;
    return limit;
}

/// Shares the occupied bins evenly among about `limit` slots. The commonest keeps one to itself.
std::vector<std::uint8_t> lastBinsOfSlots(const BinUse& use, std::size_t limit) {
    const std::vector<std::uint8_t>& bins = use.occupied;
    std::vector<std::uint8_t> lastBins;
    for (std::size_t next = 1; next < bins.size(); ++next)
        if (next * limit / bins.size() > (next - 1) * limit / bins.size() || bins[next] == use.commonest ||
            bins[next - 1] == use.commonest)
            lastBins.push_back(static_cast<std::uint8_t>((bins[next - 1] + bins[next] - 1) / 2));
    lastBins.push_back(maxBins - 1);
    return lastBins;
}

/// A feature's column, and how its bins become slots.
struct SlotSource {
    const BinnedColumn* column;
    std::uint32_t firstSlot;
    std::uint8_t commonest;
    std::vector<std::uint8_t> slotOfBin;
};

std::vector<std::uint8_t> slotsOfBins(std::span<const std::uint8_t> lastBins, std::size_t binCount) {
    std::vector<std::uint8_t> slots(binCount);
    for (std::size_t bin = 1; bin < binCount; ++bin)
        slots[bin] = slots[bin - 1] + (bin > lastBins[slots[bin - 1]]);
    return slots;
}

void fillDense(BinnedRows& binned, const std::vector<SlotSource>& sources, const Job& job) {
    const std::size_t stride = sources.size();
    binned.dense.resize(binned.rows * stride);
    parallelBlocks(binned.rows, rowsPerBlock, [&](std::size_t begin, std::size_t end) {
        for (std::size_t index = 0; index < stride && !mustStop(job); ++index) {
            const std::uint8_t* bins = sources[index].column->bins.data();
            const std::uint8_t* slots = sources[index].slotOfBin.data();
            std::uint8_t* cells = &binned.dense[index];
            for (std::size_t row = begin; row < end; ++row)
                cells[row * stride] = slots[bins[row]];
        }
    });
}

/// The slots of a block of rows, row after row. Also writes how many each row has.
Buffer<std::uint32_t> sparseSlots(const std::vector<SlotSource>& sources, Row begin, Row end, std::size_t* counts) {
    struct Entry {
        Row row;
        std::uint32_t slot;
    };
    Buffer<Entry> entries;
    std::array<Entry, rowsPerBlock> ofColumn;
    for (const SlotSource& source : sources) {
        const BinnedColumn& column = *source.column;
        const std::uint8_t commonest = source.commonest;
        Entry* next = ofColumn.data();
        const auto note = [&](Row row, std::uint8_t bin) {
            *next = {row - begin, bin};
            next += bin != commonest;
        };
        if (column.sparse)
            for (auto at = std::ranges::lower_bound(column.rows, begin); at != column.rows.end() && *at < end; ++at)
                note(*at, column.bins[at - column.rows.begin()]);
        else
            for (Row row = begin; row < end; ++row)
                note(row, column.bins[row]);
        for (const Entry& entry : std::span(ofColumn.data(), next))
            entries.push_back({entry.row, source.firstSlot + source.slotOfBin[entry.slot]});
    }
    for (const Entry& entry : entries)
        ++counts[entry.row];
    std::array<std::size_t, rowsPerBlock> places;
    std::exclusive_scan(counts, counts + (end - begin), places.begin(), std::size_t{0});
    Buffer<std::uint32_t> slots(entries.size());
    for (const Entry& entry : entries)
        slots[places[entry.row]++] = entry.slot;
    return slots;
}

void fillSparse(BinnedRows& binned, const std::vector<SlotSource>& sources, const Job& job) {
    binned.starts.assign(binned.rows + 1, 0);
    std::vector<Buffer<std::uint32_t>> blocks((binned.rows + rowsPerBlock - 1) / rowsPerBlock);
    parallelBlocks(binned.rows, rowsPerBlock, [&](std::size_t begin, std::size_t end) {
        if (!mustStop(job))
            blocks[begin / rowsPerBlock] =
                sparseSlots(sources, static_cast<Row>(begin), static_cast<Row>(end), &binned.starts[begin + 1]);
    });
    std::partial_sum(binned.starts.begin(), binned.starts.end(), binned.starts.begin());
    binned.sparse.resize(binned.starts.back());
    parallelFor(blocks.size(), [&](std::size_t block) {
        std::ranges::copy(blocks[block], binned.sparse.data() + binned.starts[block * rowsPerBlock]);
    });
}

} // namespace

std::optional<BinnedRows> binRows(const DesignMatrix& x, std::size_t minLeaf, const Job& job) {
    BinnedRows binned{x.rows, binColumns(x, job)};
    std::vector<BinUse> uses(x.columns);
    parallelFor(x.columns, [&](std::size_t column) {
        if (!mustStop(job))
            uses[column] = binUse(binned.columns[column], x.rows, minLeaf);
    });
    const std::size_t limit = slotsPerFeature(uses);
    std::vector<SlotSource> dense;
    std::vector<SlotSource> sparse;
    for (std::uint32_t column = 0; column < x.columns; ++column) {
        const BinUse& use = uses[column];
        if (use.occupied.empty())
            continue;
        BinnedRows::Feature feature{column, static_cast<std::uint32_t>(binned.slots), lastBinsOfSlots(use, limit)};
        SlotSource source{&binned.columns[column], feature.firstSlot, use.commonest,
                          slotsOfBins(feature.lastBins, binned.columns[column].binCount())};
        if (use.skipsCommonest)
            feature.skipped = source.slotOfBin[use.commonest];
        else
            binned.denseFirstSlots.push_back(feature.firstSlot);
        binned.slots += feature.lastBins.size();
        binned.features.push_back(std::move(feature));
        (use.skipsCommonest ? sparse : dense).push_back(std::move(source));
    }
    fillDense(binned, dense, job);
    if (!sparse.empty())
        fillSparse(binned, sparse, job);
    if (job.stopped())
        return {};
    return binned;
}

} // namespace cutpoint
