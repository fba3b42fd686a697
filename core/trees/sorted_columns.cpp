#include "core/trees/sorted_columns.h"

#include "core/numeric/parallel.h"
#include "core/trees/growth.h"

#include <hwy/contrib/sort/vqsort.h>

#include <array>

namespace cutpoint {
namespace {

using CellColumns = std::vector<Buffer<SortedCell>>;

template <class T>
CellColumns nonZeroCells(const DenseRows<T>& cells, const DesignMatrix& x, const Job& job) {
    // Neighbouring columns share cache lines, so they are read together.
    constexpr std::size_t together = 16 / sizeof(T);
    CellColumns columns(x.columns);
    parallelBlocks(x.columns, together, [&](std::size_t begin, std::size_t end) {
        if (mustStop(job))
            return;
        std::array<SortedCell*, together> next{};
        for (std::size_t column = begin; column < end; ++column) {
            columns[column].resize(x.rows);
            next[column - begin] = columns[column].data();
        }
        for (Row row = 0; row < x.rows; ++row)
            for (std::size_t column = begin; column < end; ++column) {
                const T value = cells.row(row)[column];
                *next[column - begin] = SortedCell(value, row);
                next[column - begin] += value != 0;
            }
        for (std::size_t column = begin; column < end; ++column) {
            columns[column].resize(next[column - begin] - columns[column].data());
            if (columns[column].size() < x.rows / 2)
                columns[column].shrink_to_fit();
        }
    });
    return columns;
}

CellColumns nonZeroCells(const SparseRows& cells, const DesignMatrix& x, const Job& job) {
    CellColumns columns(x.columns);
    for (Row row = 0; row < x.rows; ++row) {
        if (mustStop(job))
            break;
        for (std::size_t entry = cells.starts[row]; entry < cells.starts[row + 1]; ++entry)
            if (cells.values[entry] != 0)
                columns[cells.columns[entry]].emplace_back(cells.values[entry], row);
    }
    return columns;
}

} // namespace

std::vector<Buffer<SortedCell>> sortColumns(const DesignMatrix& x, const Job& job) {
    CellColumns columns = std::visit([&](const auto& cells) { return nonZeroCells(cells, x, job); }, x.storage);
    parallelFor(columns.size(), [&](std::size_t column) {
        if (!mustStop(job))
            hwy::Sorter()(reinterpret_cast<std::int64_t*>(columns[column].data()), columns[column].size(),
                          hwy::SortAscending());
    });
    return columns;
}

} // namespace cutpoint
