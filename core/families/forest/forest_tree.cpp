#include "core/families/forest/forest_tree.h"

#include "core/base/problem.h"
#include "core/base/text.h"
#include "core/experiment/keys.h"

#include <numeric>

namespace cutpoint {
namespace {

/// Past this, a tree is peeling rows off a few at a time, and its cost grows with the square of the rows.
constexpr std::size_t deepestOnAverage = 2000;

class TreeGrower {
public:
    TreeGrower(const TreeTraining& training, Random random)
        : training_(training), random_(random), sample_(training.labels, training.sparseRows != nullptr, random_),
          search_(training.columns, sample_, training.weights, training.minLeaf), order_(training.columns.size()) {
        std::iota(order_.begin(), order_.end(), 0);
    }

    std::optional<GrownTree> grow(const Job& job) {
        plantRoot();
        std::size_t steps = 0;
        while (!open_.empty()) {
            job.checkpoint();
            if (job.stopped())
                return {};
            const OpenNode node = open_.back();
            open_.pop_back();
            steps += node.rows.size();
            if (steps > deepestOnAverage * sample_.rows().size() && training_.maxDepth > deepestOnAverage)
                throw InputError(Text::tr("The trees grow thousands of levels deep, because each feature marks only a "
                                          "few rows. Limit their depth, or use logistic regression."),
                                 Remedy{Text::tr("Limit the depth to 100"), keys::modelMaxDepth, 100});
            close(node);
        }
        grown_.tree.nodes.shrink_to_fit();
        return std::move(grown_);
    }

private:
    struct OpenNode {
        std::uint32_t index;
        std::size_t depth;
        NodeRows rows;
        Tally tally;
    };

    void plantRoot() {
        grown_.gains.resize(training_.columns.size());
        grown_.tree.nodes.resize(1);
        grown_.tree.saw.resize(training_.labels.size());
        Tally tally = 0;
        for (const DrawnRow& drawn : sample_.rows()) {
            grown_.tree.saw[drawn.row] = true;
            tally += drawn.tally();
        }
        open_.push_back({0, 0, sample_.rows(), tally});
    }

    /// Makes the node a leaf, or splits it and opens its children.
    void close(const OpenNode& node) {
        std::vector<Tree::Node>& nodes = grown_.tree.nodes;
        const double weight = training_.weights.ofAll(node.tally);
        const double positives = training_.weights.ofPositives(node.tally);
        const bool maySplit = positives > 0 && positives < weight && node.depth < training_.maxDepth &&
                              node.rows.size() >= 2 * training_.minLeaf;
        const NodeSplit split = maySplit ? findSplit(node) : NodeSplit();
        if (split.gain < 0) {
            nodes[node.index].value = static_cast<float>(positives / weight);
            return;
        }
        const BinnedColumn& column = training_.columns[split.column];
        const std::size_t leftRows = sample_.divide(node.rows, column, split.lastBin);
        const auto left = static_cast<std::uint32_t>(nodes.size());
        nodes[node.index] = {column.edges[split.lastBin], split.column, left};
        nodes.emplace_back();
        nodes.emplace_back();
        grown_.gains[split.column] += split.gain / weight;
        open_.push_back({left + 1, node.depth + 1, node.rows.subspan(leftRows), node.tally - split.left});
        open_.push_back({left, node.depth + 1, node.rows.first(leftRows), split.left});
    }

    /// As in scikit-learn, further columns are drawn until one of them varies.
    NodeSplit findSplit(const OpenNode& node) {
        search_.start(node.rows, node.tally);
        search_.consider(draw(order_, training_.maxFeatures));
        if (!search_.varies()) {
            std::span<std::uint32_t> rest =
                training_.sparseRows ? storedColumns(node.rows) : std::span(order_).subspan(training_.maxFeatures);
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
        const SparseRows& cells = *training_.sparseRows;
        stored_.clear();
        for (const DrawnRow& drawn : rows)
            stored_.insert(stored_.end(), cells.columns.begin() + cells.starts[drawn.row],
                           cells.columns.begin() + cells.starts[drawn.row + 1]);
        std::ranges::sort(stored_);
        return {stored_.begin(), std::unique(stored_.begin(), stored_.end())};
    }

    const TreeTraining& training_;
    Random random_;
    Bootstrap sample_;
    SplitSearch search_;
    std::vector<std::uint32_t> order_;
    std::vector<std::uint32_t> stored_;
    std::vector<OpenNode> open_;
    GrownTree grown_;
};

} // namespace

std::optional<GrownTree> growTree(const TreeTraining& training, Random random, const Job& job) {
    if (job.stopped())
        return {};
    return TreeGrower(training, random).grow(job);
}

} // namespace cutpoint
