#include "core/trees/gradient_growth.h"

#include "core/numeric/parallel.h"
#include "core/trees/bin_kernels.h"
#include "core/trees/histogram_kernels.h"

#include <array>
#include <atomic>
#include <utility>

namespace cutpoint {
namespace {

/// As in scikit-learn. A side with less curvature than this would take a wild step.
constexpr double minHessian = 1e-3;
/// Less work than this, in rows or slots, does not repay another thread.
constexpr std::size_t workPerTask = 16384;
/// Threads take shards as they come free, so that a slow core does not hold up a fast one.
constexpr std::size_t mostShardsPerThread = 8;
constexpr std::size_t leastRowsPerShard = 32768;

} // namespace

GradientGrower::GradientGrower(const BinnedRows& binned, RowSpan rows, const GradientGrowth& growth,
                               const GradientScale& scale, std::size_t threads)
    : binned_(binned), growth_(growth), scale_(scale),
      threads_(std::clamp<std::size_t>(rows.size() * binned.slotsPerRow() / workPerTask, 1, threads)),
      shards_(threads_ == 1 ? 1
                            : std::clamp(rows.size() / leastRowsPerShard, threads_, threads_ * mostShardsPerThread)),
      partials_(threads_ - 1) {
    for (std::size_t index = 0; index < shards_.size(); ++index) {
        const std::size_t begin = rows.size() * index / shards_.size();
        const std::size_t count = rows.size() * (index + 1) / shards_.size() - begin;
        shards_[index] = {rows.subspan(begin, count), Buffer<Row>(count), Buffer<Row>(count)};
    }
    if (std::ranges::any_of(binned.columns, &BinnedColumn::sparse))
        differs_.assign(binned.rows, 0);
}

std::optional<GradientTree> GradientGrower::grow(const RowGradient* gradients, float* margins, const Job& job) {
    gradients_ = gradients;
    GradientTree grown;
    std::vector<Leaf> leaves;
    leaves.push_back(plantRoot());
    while (leaves.size() < growth_.maxLeaves) {
        if (mustStop(job))
            return {};
        Leaf& best = *std::ranges::max_element(leaves, {}, [](const Leaf& leaf) { return leaf.split.gain; });
        if (best.split.gain == 0)
            break;
        const BinnedRows::Feature& feature = binned_.features[best.split.feature];
        const float cut = binned_.columns[feature.column].edges[feature.lastBins[best.split.lastSlot]];
        grown.gains.resize(grown.tree.nodes.size());
        grown.gains[best.node] = best.split.gain * scale_.gradientUnit * scale_.gradientUnit / scale_.hessianUnit / 2;
        const std::uint32_t left = grown.tree.split(best.node, feature.column, cut);
        leaves.push_back(divide(best, left, leaves.size() + 1 == growth_.maxLeaves));
    }
    grown.gains.resize(grown.tree.nodes.size());
    for (Leaf& leaf : leaves) {
        grown.tree.nodes[leaf.node].value = valueOf(leaf);
        release(leaf);
    }
    parallelFor(shards_.size(), [&](std::size_t shard) {
        for (const Leaf& leaf : leaves) {
            const float value = grown.tree.nodes[leaf.node].value;
            for (const Row row : leaf.rows[shard])
                margins[row] += value;
        }
    });
    return grown;
}

GradientGrower::Leaf GradientGrower::plantRoot() {
    Leaf root;
    for (Shard& shard : shards_)
        root.rows.emplace_back(shard.rows);
    root.sums = fill(root, threads_,
                     [&](std::size_t shard) { std::ranges::copy(shards_[shard].all, shards_[shard].rows.begin()); });
    findSplits(root, threads_, nullptr);
    return root;
}

/// Turns a leaf into its larger child, and returns the smaller.
GradientGrower::Leaf GradientGrower::divide(Leaf& leaf, std::uint32_t leftNode, bool isLastSplit) {
    const Split split = std::exchange(leaf.split, {});
    const BinnedRows::Feature& feature = binned_.features[split.feature];
    const std::size_t rows = scale_.rowsIn(leaf.sums);
    const bool leftIsSmaller = 2 * scale_.rowsIn(split.left) < rows;
    Leaf smaller{leftNode + !leftIsSmaller, ++leaf.depth, leaf.rows,
                 leftIsSmaller ? split.left : leaf.sums - split.left};
    leaf.node = leftNode + leftIsSmaller;
    leaf.sums = leaf.sums - smaller.sums;

    const auto divideShard = [&](std::size_t shard) {
        const std::span<Row> all = leaf.rows[shard];
        const std::size_t left =
            partition(shard, all, binned_.columns[feature.column], feature.lastBins[split.lastSlot]);
        (leftIsSmaller ? smaller : leaf).rows[shard] = all.first(left);
        (leftIsSmaller ? leaf : smaller).rows[shard] = all.subspan(left);
    };
    if (isLastSplit || !maySplit(leaf)) {
        parallelFor(shards_.size(), divideShard);
        release(leaf);
    } else {
        const std::size_t tasks = tasksFor(rows + scale_.rowsIn(smaller.sums) * binned_.slotsPerRow());
        fill(smaller, tasks, divideShard);
        findSplits(smaller, tasks, &leaf);
    }
    return smaller;
}

std::size_t GradientGrower::partition(std::size_t shard, std::span<Row> rows, const BinnedColumn& column,
                                      std::uint8_t lastBin) {
    Row* spare = shards_[shard].spare.data();
    if (!column.sparse)
        return partitionByBin(rows, spare, column.bins.data(), lastBin);
    if (rows.empty())
        return 0;
    const bool zerosGoRight = column.zeroBin > lastBin;
    const std::span<const Row> stored(std::ranges::lower_bound(column.rows, rows.front()),
                                      std::ranges::upper_bound(column.rows, rows.back()));
    for (const Row& row : stored)
        differs_[row] = (column.bins[&row - column.rows.data()] > lastBin) != zerosGoRight;
    const std::size_t left = partitionStably(rows, spare, [zerosGoRight, differs = differs_.data()](Row row) {
        return (differs[row] != 0) != zerosGoRight;
    });
    for (const Row row : stored)
        differs_[row] = 0;
    return left;
}

/// Each further task has histograms of its own to clear and to add up.
std::size_t GradientGrower::tasksFor(std::size_t work) const {
    return std::clamp<std::size_t>(work / std::max(workPerTask, binned_.slots), 1, threads_);
}

/// Sums a leaf's rows by slot, and in all. The first task fills the leaf's histograms, and the others partial ones.
GradientSums GradientGrower::fill(Leaf& leaf, std::size_t tasks, const std::function<void(std::size_t)>& prepareShard) {
    if (!unused_.empty()) {
        leaf.histograms = std::move(unused_.back());
        unused_.pop_back();
    }
    std::vector<GradientSums> sums(shards_.size());
    std::atomic<std::size_t> next = 0;
    parallelFor(tasks, [&](std::size_t task) {
        Histograms& histograms = task == 0 ? leaf.histograms : partials_[task - 1];
        histograms.resize(binned_.slots);
        std::ranges::fill(histograms, GradientSums{});
        for (std::size_t shard = next++; shard < shards_.size(); shard = next++) {
            prepareShard(shard);
            sums[shard] = addToHistograms(binned_, leaf.rows[shard], gradients_, scale_, histograms.data());
        }
    });
    return std::accumulate(sums.begin(), sums.end(), GradientSums{});
}

/// Completes the histograms that `fill` began, takes them from those that the sibling has of their parent, and finds
/// the best split of both.
void GradientGrower::findSplits(Leaf& filled, std::size_t tasks, Leaf* sibling) {
    const std::array leaves = {&filled, sibling};
    const std::size_t features = binned_.features.size();
    std::vector<std::array<Split, 2>> found(std::clamp<std::size_t>(binned_.slots / 2048, 1, threads_));
    parallelFor(found.size(), [&](std::size_t part) {
        for (std::size_t index = features * part / found.size(); index < features * (part + 1) / found.size();
             ++index) {
            const BinnedRows::Feature& feature = binned_.features[index];
            const std::size_t count = feature.lastBins.size();
            GradientSums* own = &filled.histograms[feature.firstSlot];
            for (std::size_t task = 1; task < tasks; ++task)
                std::transform(own, own + count, &partials_[task - 1][feature.firstSlot], own, std::plus());
            if (feature.skipped)
                own[*feature.skipped] = filled.sums - std::accumulate(own, own + count, GradientSums{});
            if (sibling) {
                GradientSums* other = &sibling->histograms[feature.firstSlot];
                std::transform(other, other + count, own, other, std::minus());
            }
            for (const int side : {0, 1})
                if (leaves[side] && maySplit(*leaves[side]))
                    scan(static_cast<std::uint32_t>(index), *leaves[side], found[part][side]);
        }
    });
    for (const int side : {0, 1}) {
        if (!leaves[side])
            continue;
        leaves[side]->split = std::ranges::max(found, {}, [&](const auto& both) { return both[side].gain; })[side];
        if (leaves[side]->split.gain == 0)
            release(*leaves[side]);
    }
}

void GradientGrower::scan(std::uint32_t feature, const Leaf& leaf, Split& best) const {
    const BinnedRows::Feature& layout = binned_.features[feature];
    const std::span slots(&leaf.histograms[layout.firstSlot], layout.lastBins.size());
    const std::size_t minLeaf = growth_.limits.minLeaf;
    if (layout.skipped && scale_.rowsIn(leaf.sums - slots[*layout.skipped]) < minLeaf)
        return;
    const CutRules rules{scale_, leaf.sums, growth_.l2 / scale_.hessianUnit, minHessian / scale_.hessianUnit, minLeaf};
    if (const std::optional<Cut> cut = bestCut(slots, rules, best.gain))
        best = {cut->gain, feature, cut->lastSlot, cut->left};
}

bool GradientGrower::maySplit(const Leaf& leaf) const {
    return growth_.limits.allowSplit(leaf.depth, scale_.rowsIn(leaf.sums));
}

float GradientGrower::valueOf(const Leaf& leaf) const {
    const double hessian = std::max(scale_.hessianIn(leaf.sums) * scale_.hessianUnit + growth_.l2, minHessian);
    const double step = -growth_.learningRate * leaf.sums.gradient * scale_.gradientUnit / hessian;
    return static_cast<float>(std::clamp(step, -growth_.maxValue, growth_.maxValue));
}

void GradientGrower::release(Leaf& leaf) {
    if (!leaf.histograms.empty())
        unused_.push_back(std::exchange(leaf.histograms, {}));
}

} // namespace cutpoint
