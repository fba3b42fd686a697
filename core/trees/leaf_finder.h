#pragma once

#include "core/numeric/design_matrix.h"
#include "core/trees/tree.h"

#include <functional>
#include <optional>
#include <unordered_map>

namespace cutpoint {

struct RowAtNode {
    Row row;
    std::uint32_t node;
};

/// Sends rows down trees, a block at a time. A block is a run of rows small enough to stay in the cache.
class LeafFinder {
public:
    explicit LeafFinder(const DesignMatrix& x);

    /// Makes each block of these rows the current one in turn, and calls `visit`.
    void forEachBlock(std::size_t begin, std::size_t end, const std::function<void()>& visit);
    /// The first row of the current block, and the number of its rows.
    std::size_t first() const { return first_; }
    std::size_t size() const { return size_; }

    /// The leaves of the rows that are `wanted`, in rising order. Rows count from the block's first.
    template <class Wanted>
    std::span<const RowAtNode> find(const Tree& tree, const Wanted& wanted) {
        std::size_t count = 0;
        for (Row row = 0; row < size_; ++row) {
            found_[count].row = row;
            count += wanted(row);
        }
        walk(tree, count);
        return {found_.data(), count};
    }
    std::span<const RowAtNode> find(const Tree& tree) {
        return find(tree, [](Row) { return true; });
    }
    /// The leaf of each row, for when many trees follow each other on one block. Small ones then share copies of the
    /// block's columns, which makes each several times as quick.
    std::span<const std::uint32_t> findInSeries(const Tree& tree);

private:
    /// Calls `use(first row's cells, stride)`.
    template <class Use>
    void withCells(const Use& use) const;
    const float* copyOfColumn(std::uint32_t column);
    void walk(const Tree& tree, std::size_t count);
    template <class Cell>
    void walk(const Tree& tree, std::size_t count, const Cell* cells, std::size_t stride);
    void unpack(const SparseRows& stored, bool erase);

    const DesignMatrix& x_;
    std::size_t first_ = 0;
    std::size_t size_ = 0;
    Buffer<RowAtNode> walkers_;
    Buffer<std::uint32_t> reached_; ///< by row
    Buffer<RowAtNode> found_;
    std::vector<float> unpacked_; ///< the block of a sparse matrix, with its zeros

    struct ColumnCopy {
        std::optional<std::size_t> first; ///< the block that it is of
        std::vector<float> cells;
    };
    std::unordered_map<std::uint32_t, ColumnCopy> columnCopies_;
};

/// Calls `visit` for each block of the matrix, on all cores.
void forEachBlock(const DesignMatrix& x, const std::function<void(LeafFinder&)>& visit);

/// The leaf of each row of the matrix.
Buffer<std::uint32_t> leavesOf(const Tree& tree, const DesignMatrix& x);

} // namespace cutpoint
