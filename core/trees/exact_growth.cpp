#include "core/trees/exact_growth.h"

#include "core/base/index_range.h"
#include "core/numeric/parallel.h"
#include "core/trees/sorted_columns.h"

#include <array>
#include <cmath>

namespace cutpoint {
namespace {

/// One side of a cut: its weight, and the sum of the criterion's `term` of each class's weight.
struct CutSide {
    double weight = 0;
    double terms = 0;
};

// A criterion's purity is highest for the cut whose sides have the least impurity, each weighted by its size.

struct GiniCriterion {
    static double term(double weight) { return weight * weight; }
    static double purity(CutSide left, CutSide right) {
        return (left.terms * right.weight + right.terms * left.weight) / (left.weight * right.weight);
    }
};

struct EntropyCriterion {
    static double term(double weight) { return weight > 0 ? weight * std::log(weight) : 0; }
    static double purity(CutSide left, CutSide right) {
        return left.terms + right.terms - term(left.weight) - term(right.weight);
    }
};

/// The cells of one column that belong to one node. The node's other rows hold 0.
struct Segment {
    std::uint32_t column;
    std::span<SortedCell> cells;
};

struct ExactCut {
    double purity = -std::numeric_limits<double>::infinity();
    float below = 0; ///< the values on either side of it
    float above = 0;

    bool exists() const { return below < above; }

    /// Cells are rounded, so a value that the file has exactly halfway may lie just above the middle. It must go left.
    float value() const {
        const float middle = cutBetween(below, above);
        const float raised = middle + 0x1p-22F * std::max(std::abs(below), std::abs(above));
        return raised < above ? raised : middle;
    }
};

template <class Criterion>
class ExactGrower {
public:
    ExactGrower(const ClassIds& classes, const ExactGrowth& growth, const Job& job)
        : classes_(classes.data()), limits_(growth.limits), job_(job), rows_(indexRange(classes.size())),
          goesRight_(classes.size()), tree_{{}, growth.impurity, growth.classWeights} {
        tree_.counts = countClasses(rows_);
        for (std::size_t id = 0; id < classCount(); ++id) {
            const double weight = tree_.classWeights[id];
            Buffer<double>& steps = steps_.emplace_back(tree_.counts[id]);
            for (std::size_t count = 0; count < steps.size(); ++count)
                steps[count] = Criterion::term(weight * (count + 1)) - Criterion::term(weight * count);
        }
    }

    CountedTree grow(const DesignMatrix& x, const std::function<void(const CountedTree&)>& onLevel) {
        std::vector<Buffer<SortedCell>> columns = sortColumns(x, job_);
        std::vector<OpenNode> level;
        if (maySplit(tree_.counts, rows_.size(), 0)) {
            level.push_back({0, rows_});
            for (std::uint32_t column = 0; column < columns.size(); ++column)
                keepIfVarying({column, columns[column]}, level.front());
        }
        DepthGuard guard(rows_.size(), limits_);
        for (std::size_t depth = 1; !level.empty(); ++depth) {
            std::size_t openRows = 0;
            for (const OpenNode& node : level)
                openRows += node.rows.size();
            guard.countNode(openRows);
            job_.report(std::max(1 - static_cast<double>(openRows) / rows_.size(), (depth - 1.0) / limits_.maxDepth));
            std::vector<Division> divisions(level.size());
            parallelFor(level.size(), [&](std::size_t index) { divisions[index] = divide(level[index], depth); });
            if (mustStop(job_))
                break;
            const std::size_t before = tree_.shape.nodes.size();
            level = record(level, divisions);
            if (onLevel && tree_.shape.nodes.size() > before)
                onLevel(tree_);
        }
        return std::move(tree_);
    }

private:
    struct OpenNode {
        std::uint32_t index = 0;
        std::span<Row> rows;
        std::vector<Segment> segments; ///< of the columns that vary in it; none if it stays a leaf
    };

    struct Division {
        std::uint32_t column = 0;
        ExactCut cut;
        std::array<OpenNode, 2> children;
        std::array<std::vector<Row>, 2> counts;
    };

    std::size_t classCount() const { return tree_.classWeights.size(); }

    std::vector<Row> countClasses(RowSpan rows) const {
        std::vector<Row> counts(classCount());
        for (const Row row : rows)
            ++counts[classes_[row]];
        return counts;
    }

    bool maySplit(std::span<const Row> counts, std::size_t rows, std::size_t depth) const {
        return limits_.allowSplit(depth, rows) && std::ranges::max(counts) < rows;
    }

    void keepIfVarying(const Segment& segment, OpenNode& node) const {
        const std::span<SortedCell> cells = segment.cells;
        if (cells.size() >= limits_.minLeaf &&
            (cells.size() < node.rows.size() || cells.front().key() != cells.back().key()))
            node.segments.push_back(segment);
    }

    /// Calls `work(index)` for each of the node's segments, on all cores if the node is large enough to repay that.
    template <class Work>
    void forEachSegment(const OpenNode& node, const Work& work) const {
        constexpr std::size_t cellsPerTask = 1 << 15;
        parallelBlocks(node.segments.size(), 1 + cellsPerTask / node.rows.size(),
                       [&](std::size_t begin, std::size_t end) {
                           for (std::size_t index = begin; index < end && !mustStop(job_); ++index)
                               work(index);
                       });
    }

    /// Both sides of a cut that leaves these rows of each class on the right.
    std::pair<CutSide, CutSide> sidesOf(std::span<const Row> total, const Row* right) const {
        std::pair<CutSide, CutSide> sides;
        for (std::size_t id = 0; id < total.size(); ++id) {
            const double leftWeight = tree_.classWeights[id] * (total[id] - right[id]);
            const double rightWeight = tree_.classWeights[id] * right[id];
            sides.first = {sides.first.weight + leftWeight, sides.first.terms + Criterion::term(leftWeight)};
            sides.second = {sides.second.weight + rightWeight, sides.second.terms + Criterion::term(rightWeight)};
        }
        return sides;
    }

    /// Tries the cuts between these cells, which follow `before` rows of the node. `right` counts the classes of the
    /// rows from the first cell on.
    void sweep(std::span<const SortedCell> cells, std::size_t before, const OpenNode& node, Row* right,
               ExactCut& best) const {
        const std::span<const Row> total = tree_.countsOf(node.index);
        const double* weights = tree_.classWeights.data();
        auto [leftSide, rightSide] = sidesOf(total, right);
        const std::size_t end = std::min(before + cells.size(), node.rows.size() - limits_.minLeaf + 1);
        const std::size_t minLeaf = limits_.minLeaf;
        double purest = best.purity;
        const SortedCell* found = nullptr;
        const SortedCell* cell = cells.data();
        for (std::size_t leftRows = before + 1; leftRows < end; ++leftRows, ++cell) {
            const std::size_t id = classes_[cell->row()];
            const double* steps = steps_[id].data();
            const Row remaining = --right[id];
            leftSide = {leftSide.weight + weights[id], leftSide.terms + steps[total[id] - remaining - 1]};
            rightSide = {rightSide.weight - weights[id], rightSide.terms - steps[remaining]};
            if (cell[0].key() == cell[1].key() || leftRows < minLeaf)
                continue;
            if (const double purity = Criterion::purity(leftSide, rightSide); purity > purest) {
                purest = purity;
                found = cell;
            }
        }
        if (found)
            best = {purest, found[0].value(), found[1].value()};
    }

    ExactCut bestCut(std::span<const SortedCell> cells, const OpenNode& node) const {
        const std::span<const Row> total = tree_.countsOf(node.index);
        const std::size_t rows = node.rows.size();
        std::array<Row, ClassIds::maxClasses> right;
        ExactCut best;
        std::ranges::copy(total, right.begin());
        if (cells.size() == rows) {
            sweep(cells, 0, node, right.data(), best);
            return best;
        }
        // The zeros are not stored. They lie between the negative cells and the positive, with a cut on each side.
        const auto tryCut = [&](std::size_t leftRows, float below, float above) {
            const auto [leftSide, rightSide] = sidesOf(total, right.data());
            const double purity = Criterion::purity(leftSide, rightSide);
            if (std::min(leftRows, rows - leftRows) >= limits_.minLeaf && purity > best.purity)
                best = {purity, below, above};
        };
        const auto middle = std::ranges::partition_point(cells, [](SortedCell cell) { return cell.key() < 0; });
        if (const std::span negative(cells.begin(), middle); !negative.empty()) {
            sweep(negative, 0, node, right.data(), best);
            std::ranges::copy(total, right.begin());
            for (const SortedCell cell : negative)
                --right[classes_[cell.row()]];
            tryCut(negative.size(), negative.back().value(), 0);
        }
        if (const std::span positive(middle, cells.end()); !positive.empty()) {
            std::fill_n(right.begin(), total.size(), 0);
            for (const SortedCell cell : positive)
                ++right[classes_[cell.row()]];
            tryCut(rows - positive.size(), 0, positive.front().value());
            if (positive.front().key() != positive.back().key())
                sweep(positive, rows - positive.size(), node, right.data(), best);
        }
        return best;
    }

    /// Finds the node's best cut, and shares its rows and cells between its children, which lie at `depth`.
    Division divide(const OpenNode& node, std::size_t depth) {
        std::vector<ExactCut> cuts(node.segments.size());
        forEachSegment(node, [&](std::size_t index) { cuts[index] = bestCut(node.segments[index].cells, node); });
        const auto best = std::ranges::max_element(cuts, {}, &ExactCut::purity);
        if (best == cuts.end() || !best->exists())
            return {};
        const Segment& chosen = node.segments[best - cuts.begin()];
        Division division{chosen.column, *best};

        std::uint8_t* goesRight = goesRight_.data();
        for (const Row row : node.rows)
            goesRight[row] = best->below < 0;
        for (const SortedCell cell : chosen.cells)
            goesRight[cell.row()] = cell.value() > best->below;
        const std::size_t leftRows = partitionWithSpare(node.rows, [=](Row row) { return goesRight[row]; });
        division.children = {OpenNode{0, node.rows.first(leftRows)}, OpenNode{0, node.rows.subspan(leftRows)}};
        std::array<bool, 2> open{};
        for (const int side : {0, 1}) {
            division.counts[side] = countClasses(division.children[side].rows);
            open[side] = maySplit(division.counts[side], division.children[side].rows.size(), depth);
        }
        if (!open[0] && !open[1])
            return division;

        std::vector<std::size_t> leftCells(node.segments.size());
        forEachSegment(node, [&](std::size_t index) {
            leftCells[index] =
                partitionWithSpare(node.segments[index].cells, [=](SortedCell cell) { return goesRight[cell.row()]; });
        });
        for (std::size_t index = 0; index < node.segments.size(); ++index) {
            const auto& [column, cells] = node.segments[index];
            if (open[0])
                keepIfVarying({column, cells.first(leftCells[index])}, division.children[0]);
            if (open[1])
                keepIfVarying({column, cells.subspan(leftCells[index])}, division.children[1]);
        }
        return division;
    }

    template <class Item, class GoesRight>
    static std::size_t partitionWithSpare(std::span<Item> items, const GoesRight& goesRight) {
        if (std::array<Item, 2048> spare; items.size() <= spare.size())
            return partitionStably(items, spare.data(), goesRight);
        return partitionStably(items, Buffer<Item>(items.size()).data(), goesRight);
    }

    /// Adds a level to the tree, and returns those of its nodes that may split in turn.
    std::vector<OpenNode> record(const std::vector<OpenNode>& level, std::vector<Division>& divisions) {
        std::vector<OpenNode> next;
        for (std::size_t index = 0; index < level.size(); ++index) {
            Division& division = divisions[index];
            if (!division.cut.exists())
                continue;
            const std::uint32_t left = tree_.shape.split(level[index].index, division.column, division.cut.value());
            for (const int side : {0, 1}) {
                tree_.counts.insert(tree_.counts.end(), division.counts[side].begin(), division.counts[side].end());
                division.children[side].index = left + side;
                if (!division.children[side].segments.empty())
                    next.push_back(std::move(division.children[side]));
            }
        }
        return next;
    }

    const std::uint8_t* classes_;
    TreeLimits limits_;
    const Job& job_;
    Rows rows_;                         ///< each node owns a run of them
    Buffer<std::uint8_t> goesRight_;    ///< by row, at its node's split
    std::vector<Buffer<double>> steps_; ///< by class, what its term gains when a side with n of its rows gets another
    CountedTree tree_;
};

} // namespace

CountedTree growExactTree(const DesignMatrix& x, const ClassIds& classes, const ExactGrowth& growth, const Job& job,
                          const std::function<void(const CountedTree&)>& onLevel) {
    if (growth.impurity == Impurity::Gini)
        return ExactGrower<GiniCriterion>(classes, growth, job).grow(x, onLevel);
    return ExactGrower<EntropyCriterion>(classes, growth, job).grow(x, onLevel);
}

} // namespace cutpoint
