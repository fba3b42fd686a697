#include "core/data/gathered.h"

#include <algorithm>
#include <limits>
#include <map>
#include <ranges>
#include <utility>

namespace cutpoint {
namespace {

struct Gatherer {
    using PixelBlock = std::shared_ptr<const Buffer<std::uint8_t>>;

    RowSpan rows;
    std::size_t total = 0;
    std::map<PixelBlock, PixelBlock> blocks;

    /// Where a row of the source goes.
    auto placesOf(Row row) const {
        const auto [first, last] = std::ranges::equal_range(rows, row);
        return std::views::iota(static_cast<Row>(first - rows.begin()), static_cast<Row>(last - rows.begin()));
    }

    template <class T>
    Buffer<T> gathered(const Buffer<T>& cells, T blank, std::size_t stride = 1) const {
        Buffer<T> copy(total * stride);
        auto next = copy.begin();
        for (const Row row : rows)
            next = std::copy_n(cells.begin() + row * stride, stride, next);
        std::fill(next, copy.end(), blank);
        return copy;
    }

    Cells operator()(const DenseCells& cells) const {
        return DenseCells{gathered(cells.values, std::numeric_limits<double>::quiet_NaN())};
    }
    Cells operator()(const CodedCells& cells) const { return CodedCells{gathered(cells.codes, -1), cells.levels}; }

    Cells operator()(const PixelCells& cells) {
        PixelBlock& block = blocks[cells.block];
        if (!block)
            block = std::make_shared<Buffer<std::uint8_t>>(gathered<std::uint8_t>(*cells.block, 0, cells.stride));
        return PixelCells{block, cells.offset, cells.stride};
    }

    Cells operator()(const SparseCells& cells) const {
        SparseCells copy;
        for (std::size_t index = 0; index < cells.rows.size(); ++index)
            for (const Row place : placesOf(cells.rows[index])) {
                copy.rows.push_back(place);
                copy.values.push_back(cells.values[index]);
            }
        return copy;
    }

    void apply(Column& column) {
        column.cells = std::make_shared<Cells>(std::visit(*this, *column.cells));
        if (const auto& written = column.written)
            column.written = std::make_shared<CodedCells>(CodedCells{gathered(written->codes, -1), written->levels});
        for (const StrayWord& stray : std::exchange(column.strays, {}))
            for (const Row place : placesOf(stray.row))
                column.strays.push_back({place, stray.line, stray.text});
    }
};

} // namespace

Column gathered(const Column& column, RowSpan rows) {
    const CodedCells* coded = column.coded();
    if (!coded)
        return Column::ofNumbers(column.name, column.values(rows));
    Buffer<std::int32_t> codes(rows.size());
    std::ranges::transform(rows, codes.begin(), [&](Row row) { return coded->codes[row]; });
    return Column::ofCategories(column.name, std::move(codes), coded->levels);
}

Table gatherRows(const Table& table, RowSpan rows, std::size_t blanks, const Job& job) {
    Gatherer gatherer{rows, rows.size() + blanks};
    std::vector<Column> columns = table.columns();
    for (Column& column : columns) {
        job.checkpoint();
        gatherer.apply(column);
    }
    return table.withColumns(std::move(columns), gatherer.total);
}

} // namespace cutpoint
