#include "core/trees/leaf_finder.h"

#include "core/numeric/lanes.h"
#include "core/numeric/parallel.h"
#include "core/trees/leaf_kernels.h"

#include <hwy/cache_control.h>

#include <algorithm>

namespace cutpoint {
namespace {

constexpr std::size_t maxBlockRows = 4096;

std::size_t blockRows(const DesignMatrix& x) {
    constexpr std::size_t blockBytes = 1 << 19;
    const std::size_t cellBytes = std::holds_alternative<DenseRows<std::uint8_t>>(x.storage) ? 1 : sizeof(float);
    return std::min(x.rows, std::clamp<std::size_t>(blockBytes / (cellBytes * x.columns + 1), 16, maxBlockRows));
}

} // namespace

LeafFinder::LeafFinder(const DesignMatrix& x)
    : x_(x), walkers_(blockRows(x)), reached_(roundedUp(blockRows(x), askedTogether)), found_(blockRows(x)) {
    // A walker at a leaf reads the first cell of its row, even if there are no columns.
    if (std::holds_alternative<SparseRows>(x.storage))
        unpacked_.resize(found_.size() * x.columns + 1);
}

void LeafFinder::forEachBlock(std::size_t begin, std::size_t end, const std::function<void()>& visit) {
    const auto* sparse = std::get_if<SparseRows>(&x_.storage);
    for (first_ = begin; first_ < end; first_ += size_) {
        size_ = std::min(found_.size(), end - first_);
        if (sparse)
            unpack(*sparse, false);
        visit();
        if (sparse)
            unpack(*sparse, true);
    }
}

void LeafFinder::unpack(const SparseRows& stored, bool erase) {
    for (std::size_t row = 0; row < size_; ++row)
        for (std::size_t entry = stored.starts[first_ + row]; entry < stored.starts[first_ + row + 1]; ++entry)
            unpacked_[row * x_.columns + stored.columns[entry]] = erase ? 0 : stored.values[entry];
}

/// Takes every row down one level at a time, without a branch, and drops those that were at a leaf. The last node that
/// a row notes is therefore its leaf.
template <class Cell>
void LeafFinder::walk(const Tree& tree, std::size_t count, const Cell* cells, std::size_t stride) {
    const Tree::Node* nodes = tree.nodes.data();
    RowAtNode* walkers = walkers_.data();
    std::uint32_t* reached = reached_.data();
    const std::span<RowAtNode> found(found_.data(), count);
    std::ranges::transform(found, walkers, [](const RowAtNode& each) { return RowAtNode{each.row, 0}; });
    for (std::size_t walking = count; walking > 0;) {
        std::size_t kept = 0;
        for (std::size_t index = 0; index < walking; ++index) {
            const RowAtNode walker = walkers[index];
            const Tree::Node node = nodes[walker.node];
            const std::uint32_t isSplit = !node.isLeaf();
            const float cell = cells[walker.row * stride + (node.column & (0 - isSplit))];
            reached[walker.row] = walker.node;
            walkers[kept] = {walker.row, node.left + (cell > node.value)};
            hwy::Prefetch(nodes + (walkers[kept].node & (0 - isSplit)));
            kept += isSplit;
        }
        walking = kept;
    }
    for (RowAtNode& each : found)
        each.node = reached[each.row];
}

template <class Use>
void LeafFinder::withCells(const Use& use) const {
    std::visit(
        [&]<class Storage>(const Storage& stored) {
            if constexpr (std::is_same_v<Storage, SparseRows>)
                use(unpacked_.data(), x_.columns);
            else
                use(stored.row(first_), stored.stride);
        },
        x_.storage);
}

void LeafFinder::walk(const Tree& tree, std::size_t count) {
    withCells([&](const auto* cells, std::size_t stride) { walk(tree, count, cells, stride); });
}

const float* LeafFinder::copyOfColumn(std::uint32_t column) {
    ColumnCopy& copy = columnCopies_[column];
    if (copy.first != first_) {
        copy.first = first_;
        copy.cells.resize(reached_.size());
        withCells([&](const auto* cells, std::size_t stride) {
            for (std::size_t row = 0; row < size_; ++row)
                copy.cells[row] = cells[row * stride + column];
        });
    }
    return copy.cells.data();
}

std::span<const std::uint32_t> LeafFinder::findInSeries(const Tree& tree) {
    constexpr std::size_t smallTreeLeaves = 64;
    if (tree.leafCount() > smallTreeLeaves || size_ < askedTogether) {
        find(tree);
    } else {
        std::vector<ColumnQuestion> questions;
        questions.reserve(tree.leafCount());
        for (std::int32_t index = 0; index < std::ssize(tree.nodes); ++index)
            if (const Tree::Node& node = tree.nodes[index]; !node.isLeaf())
                questions.push_back(
                    {copyOfColumn(node.column), node.value, index, static_cast<std::int32_t>(node.left)});
        askEveryRow(questions, std::span(reached_).first(roundedUp(size_, askedTogether)));
    }
    return std::span(reached_).first(size_);
}

void forEachBlock(const DesignMatrix& x, const std::function<void(LeafFinder&)>& visit) {
    parallelBlocks(x.rows, maxBlockRows, [&](std::size_t begin, std::size_t end) {
        LeafFinder finder(x);
        finder.forEachBlock(begin, end, [&] { visit(finder); });
    });
}

Buffer<std::uint32_t> leavesOf(const Tree& tree, const DesignMatrix& x) {
    Buffer<std::uint32_t> leaves(x.rows);
    forEachBlock(x, [&](LeafFinder& block) {
        for (const auto [row, leaf] : block.find(tree))
            leaves[block.first() + row] = leaf;
    });
    return leaves;
}

} // namespace cutpoint
