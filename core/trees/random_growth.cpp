#include "core/trees/random_growth.h"

#include "core/base/index_range.h"
#include "core/trees/gini.h"
#include "core/trees/split_search.h"

namespace cutpoint {
namespace {

template <class Criterion>
class RandomGrower {
public:
    RandomGrower(const RandomGrowth& growth, std::span<const std::uint16_t> draws, Random random)
        : growth_(growth), random_(random),
          sample_(*growth.classes, draws, std::ranges::any_of(growth.columns, &BinnedColumn::sparse)),
          criterion_(growth.classWeights), search_(growth.columns, sample_, criterion_, growth.limits.minLeaf),
          order_(indexRange<std::uint32_t>(growth.columns.size())) {
        grown_.tree.outputs = outputsFor(growth.classes->classCount());
        grown_.gains.resize(growth.columns.size());
    }

    std::optional<RandomTree> grow(const Job& job) {
        DepthGuard guard(sample_.drawn().size(), growth_.limits);
        grown_.undrawn.reserve(sample_.undrawn().size());
        open_.push_back({0, 0, sample_.drawn(), sample_.undrawn()});
        while (!open_.empty()) {
            if (mustStop(job))
                return {};
            const OpenNode node = open_.back();
            open_.pop_back();
            guard.countNode(node.rows.size());
            close(node);
        }
        grown_.tree.nodes.shrink_to_fit();
        grown_.tree.mixtures.shrink_to_fit();
        return std::move(grown_);
    }

private:
    struct OpenNode {
        std::uint32_t index;
        std::size_t depth;
        NodeRows rows;
        NodeRows undrawn;
    };

    /// Makes the node a leaf, or splits it and opens its children.
    void close(const OpenNode& node) {
        criterion_.start(node.rows);
        const bool maySplit = !criterion_.isPure() && growth_.limits.allowSplit(node.depth, node.rows.size());
        const BinSplit split = maySplit ? findSplit(node.rows) : BinSplit();
        if (split.gain < 0) {
            grown_.tree.setShares(node.index, criterion_.classWeights());
            for (const DrawnRow& each : node.undrawn)
                grown_.undrawn.push_back({each.row, node.index});
            return;
        }
        const BinnedColumn& column = growth_.columns[split.column];
        const std::size_t leftRows = sample_.divide(node.rows, column, split.lastBin);
        const std::size_t leftUndrawn = node.undrawn.empty() ? 0 : sample_.divide(node.undrawn, column, split.lastBin);
        const std::uint32_t left = grown_.tree.split(node.index, split.column, column.edges[split.lastBin]);
        grown_.gains[split.column] += split.gain / criterion_.weight();
        open_.push_back({left + 1, node.depth + 1, node.rows.subspan(leftRows), node.undrawn.subspan(leftUndrawn)});
        open_.push_back({left, node.depth + 1, node.rows.first(leftRows), node.undrawn.first(leftUndrawn)});
    }

    /// As in scikit-learn, further columns are drawn until one of them varies.
    BinSplit findSplit(NodeRows node) {
        search_.start(node);
        search_.consider(draw(order_, growth_.maxFeatures));
        if (!search_.varies()) {
            std::span<std::uint32_t> rest =
                growth_.sparseRows ? storedColumns(node) : std::span(order_).subspan(growth_.maxFeatures);
            for (; !search_.varies() && !rest.empty(); rest = rest.subspan(1))
                search_.consider(draw(rest, 1));
        }
        return search_.best();
    }

    /// Moves a random choice of the columns to the front.
    std::span<const std::uint32_t> draw(std::span<std::uint32_t> columns, std::size_t count) {
        for (std::size_t drawn = 0; drawn < count; ++drawn)
            std::swap(columns[drawn], columns[drawn + random_.below(columns.size() - drawn)]);
        return columns.first(count);
    }

    /// No other column of a sparse matrix can vary between these rows.
    std::span<std::uint32_t> storedColumns(NodeRows rows) {
        const SparseRows& cells = *growth_.sparseRows;
        stored_.clear();
        for (const DrawnRow& drawn : rows)
            stored_.insert(stored_.end(), cells.columns.begin() + cells.starts[drawn.row],
                           cells.columns.begin() + cells.starts[drawn.row + 1]);
        std::ranges::sort(stored_);
        return {stored_.begin(), std::unique(stored_.begin(), stored_.end())};
    }

    const RandomGrowth& growth_;
    Random random_;
    Sample sample_;
    Criterion criterion_;
    SplitSearch<Criterion> search_;
    std::vector<std::uint32_t> order_;
    std::vector<std::uint32_t> stored_;
    std::vector<OpenNode> open_;
    RandomTree grown_;
};

} // namespace

std::optional<RandomTree> growRandomTree(const RandomGrowth& growth, std::span<const std::uint16_t> draws,
                                         Random random, const Job& job) {
    if (growth.classes->classCount() == 2)
        return RandomGrower<TwoClassGini>(growth, draws, random).grow(job);
    return RandomGrower<ManyClassGini>(growth, draws, random).grow(job);
}

} // namespace cutpoint
