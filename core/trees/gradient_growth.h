#pragma once

#include "core/trees/binned_rows.h"
#include "core/trees/gradient_sums.h"
#include "core/trees/growth.h"
#include "core/trees/tree.h"

#include <functional>

namespace cutpoint {

struct GradientGrowth {
    TreeLimits limits;
    std::size_t maxLeaves = 31;
    double l2 = 0;                                             ///< added to each leaf's sum of Hessians
    double learningRate = 1;                                   ///< a leaf's value is this much of its Newton step
    double maxValue = std::numeric_limits<double>::infinity(); ///< of a leaf, either way

    bool operator==(const GradientGrowth&) const = default;
};

struct GradientTree {
    Tree tree;
    std::vector<double> gains; ///< by node, the fall in loss that its split promised
};

/// Grows regression trees on a loss's first and second derivatives (Chen and Guestrin, 2016), always splitting the leaf
/// that gains most. Only a split's smaller side is summed; the other follows by subtraction (Ke and others, 2017).
class GradientGrower {
public:
    /// Learns from these rising rows of `binned`, and fills histograms on at most `threads` threads.
    GradientGrower(const BinnedRows& binned, RowSpan rows, const GradientGrowth& growth, const GradientScale& scale,
                   std::size_t threads);

    /// Also adds the tree's output to the margins of the rows that it learned from. Both arrays are by row of the
    /// matrix. Empty, with the margins unchanged, if the job is stopped first.
    std::optional<GradientTree> grow(const RowGradient* gradients, float* margins, const Job& job);

private:
    using Histograms = Buffer<GradientSums>;

    struct Split {
        double gain = 0; ///< 0 if there is none
        std::uint32_t feature = 0;
        std::uint32_t lastSlot = 0; ///< that goes left
        GradientSums left{};
    };

    struct Leaf {
        std::uint32_t node = 0;
        std::size_t depth = 0;
        std::vector<std::span<Row>> rows; ///< in each shard
        GradientSums sums{};
        Histograms histograms;
        Split split;
    };

    /// A run of the rows, which one thread partitions and sums.
    struct Shard {
        RowSpan all;
        Buffer<Row> rows;
        Buffer<Row> spare;
    };

    Leaf plantRoot();
    Leaf divide(Leaf& leaf, std::uint32_t leftNode, bool isLastSplit);
    std::size_t partition(std::size_t shard, std::span<Row> rows, const BinnedColumn& column, std::uint8_t lastBin);
    std::size_t tasksFor(std::size_t work) const;
    GradientSums fill(Leaf& leaf, std::size_t tasks, const std::function<void(std::size_t)>& prepareShard);
    void findSplits(Leaf& filled, std::size_t tasks, Leaf* sibling);
    void scan(std::uint32_t feature, const Leaf& leaf, Split& best) const;
    bool maySplit(const Leaf& leaf) const;
    float valueOf(const Leaf& leaf) const;
    void release(Leaf& leaf);

    const BinnedRows& binned_;
    GradientGrowth growth_;
    GradientScale scale_;
    std::size_t threads_;
    std::vector<Shard> shards_;
    std::vector<Histograms> partials_; ///< for each task but the first
    std::vector<Histograms> unused_;
    Buffer<std::uint8_t> differs_; ///< by row, whether it leaves the zeros of a sparse column; all 0 between splits
    const RowGradient* gradients_ = nullptr;
};

} // namespace cutpoint
