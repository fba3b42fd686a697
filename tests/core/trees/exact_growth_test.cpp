#include "core/numeric/parallel.h"
#include "core/trees/exact_growth.h"
#include "core/trees/leaf_finder.h"
#include "tests/core/trees/tree_data.h"
#include "tests/support/suite.h"

#include <QTest>
#include <QThread>

#include <set>

namespace cutpoint::test {
namespace {

/// Ties, zeros and both signs, with one column of distinct values.
float mixedCell(std::size_t row, std::size_t column) {
    const float value = 8 * uniformCell(row, column) - 4;
    return column == 0 ? value : column == 1 ? std::round(value) : std::abs(value) > 3 ? std::round(4 * value) : 0;
}

/// The rows' weight times their impurity.
double weightedImpurity(const Rows& rows, const ClassIds& classes, const ExactGrowth& growth) {
    std::vector<double> weights(classes.classCount());
    for (const Row row : rows)
        weights[classes[row]] += growth.classWeights[classes[row]];
    const double all = std::accumulate(weights.begin(), weights.end(), 0.0);
    double sum = 0;
    for (const double weight : weights)
        if (weight > 0)
            sum += weight * (growth.impurity == Impurity::Gini ? 1 - weight / all : -std::log2(weight / all));
    return sum;
}

/// Of the two sides of the best allowed cut, by trying each; infinite if there is none.
double leastImpurity(const Rows& rows, std::size_t columns, const ClassIds& classes, const ExactGrowth& growth) {
    double least = std::numeric_limits<double>::infinity();
    for (std::size_t column = 0; column < columns; ++column) {
        std::vector<float> cells;
        for (const Row row : rows)
            cells.push_back(mixedCell(row, column));
        for (const float cut : std::set(cells.begin(), cells.end())) {
            Rows sides[2];
            for (std::size_t index = 0; index < rows.size(); ++index)
                sides[cells[index] > cut].push_back(rows[index]);
            if (std::min(sides[0].size(), sides[1].size()) >= growth.limits.minLeaf)
                least = std::min(least, weightedImpurity(sides[0], classes, growth) +
                                            weightedImpurity(sides[1], classes, growth));
        }
    }
    return least;
}

/// The cost and the leaves of every subtree that has this root.
std::vector<std::pair<double, int>> subtrees(const CountedTree& tree, const std::vector<double>& costs,
                                             std::size_t root) {
    std::vector<std::pair<double, int>> all = {{costs[root], 1}};
    if (const std::uint32_t left = tree.shape.nodes[root].left)
        for (const auto& first : subtrees(tree, costs, left))
            for (const auto& second : subtrees(tree, costs, left + 1))
                all.emplace_back(first.first + second.first, first.second + second.second);
    return all;
}

} // namespace

class ExactGrowthTest : public QObject {
    Q_OBJECT

    static constexpr std::size_t rows = 200;
    static constexpr std::size_t columns = 5;
    const Job job;
    const DesignMatrix x = denseOf<float>(rows, columns, mixedCell);

    static ClassIds noisyClasses(int count, std::size_t size = rows) {
        return classesWhere(size, count, [=](std::size_t row) {
            return int(mixedCell(row, 1) + 4 + 3 * (mixedCell(row, 2) != 0) + 3 * uniformCell(row, 9)) / 3 % count;
        });
    }

private Q_SLOTS:
    void everySplitIsTheBestThatThereIs() {
        for (const int classCount : {2, 4})
            for (const Impurity impurity : {Impurity::Gini, Impurity::Entropy})
                for (const std::size_t minLeaf : {1, 6}) {
                    const ClassIds classes = noisyClasses(classCount);
                    const ExactGrowth growth{impurity,
                                             minLeaf > 1 ? classes.balancedWeights() : std::vector(classCount, 1.0),
                                             {.minLeaf = minLeaf}};
                    const CountedTree tree = growExactTree(x, classes, growth, job);
                    const std::vector<Rows> inNode = rowsByNode(tree.shape, rows, mixedCell);
                    QVERIFY(tree.shape.leafCount() > 10);
                    for (std::size_t node = 0; node < inNode.size(); ++node) {
                        QVERIFY(std::ranges::equal(tree.countsOf(node), classes.at(inNode[node]).counts()));
                        const double least = leastImpurity(inNode[node], columns, classes, growth);
                        if (const std::uint32_t left = tree.shape.nodes[node].left)
                            COMPARE_NEAR(weightedImpurity(inNode[left], classes, growth) +
                                             weightedImpurity(inNode[left + 1], classes, growth),
                                         least, 1e-9);
                        else
                            QVERIFY(std::isinf(least) || weightedImpurity(inNode[node], classes, growth) == 0);
                    }
                }
    }

    void everyStorageGivesTheSameTreeAndLeaves() {
        const ClassIds classes = noisyClasses(3);
        const auto grown = [&](const DesignMatrix& matrix) {
            const Tree tree = growExactTree(matrix, classes, {.classWeights = {1, 1, 1}}, job).withShares();
            return std::pair(tree, leavesOf(tree, matrix));
        };
        QVERIFY(grown(sparseOf(rows, columns, mixedCell)) == grown(x));
        QVERIFY(grown(denseOf<std::uint8_t>(rows, 20, mostlyZeroCell)) ==
                grown(denseOf<float>(rows, 20, mostlyZeroCell)));
    }

    void bothWaysOfFindingLeavesFollowEachRowsPath() {
        const Tree small =
            growExactTree(x, noisyClasses(3), {.classWeights = {1, 1, 1}, .limits = {.maxDepth = 5}}, job).shape;
        constexpr std::size_t many = 4096 + 150; // ends in part of a block
        const std::vector<Rows> inNode = rowsByNode(small, many, mixedCell);
        for (const DesignMatrix& matrix : {denseOf<float>(many, 50, mixedCell), sparseOf(many, 50, mixedCell)}) {
            Buffer<std::uint32_t> leaves(many);
            forEachBlock(matrix, [&](LeafFinder& block) {
                std::ranges::copy(block.findInSeries(small), &leaves[block.first()]);
            });
            QCOMPARE(leaves, leavesOf(small, matrix));
            for (Row row = 0; row < many; ++row)
                QVERIFY(small.nodes[leaves[row]].isLeaf() && std::ranges::binary_search(inNode[leaves[row]], row));
        }
    }

    void aValueHalfwayGoesLeftHoweverItWasRounded() {
        const ClassIds classes({0, 1}, 2);
        for (int middle = -300; middle <= 300; ++middle) {
            const auto scaled = [](int value) { return static_cast<float>((value - 17) / 31.7); };
            const DesignMatrix two =
                denseOf<float>(2, 1, [&](std::size_t row, std::size_t) { return scaled(middle + (row ? 1 : -1)); });
            const float cut = growExactTree(two, classes, {.classWeights = {1, 1}}, job).shape.nodes[0].value;
            QVERIFY(scaled(middle) <= cut && cut < scaled(middle) + 1e-5);
        }
    }

    void pruningFindsTheCheapestSubtree() {
        const CountedTree tree =
            growExactTree(x, noisyClasses(3), {.classWeights = {1, 1, 1}, .limits = {.maxDepth = 4}}, job);
        std::set<std::size_t> sizes;
        for (const double leafCost : {0.002, 0.01, 0.03, 0.5}) {
            const auto [cost, leaves] = std::ranges::min(subtrees(tree, tree.costs(), 0), {}, [&](const auto& each) {
                return each.first + leafCost * each.second;
            });
            const CountedTree pruned = tree.pruned(leafCost);
            QCOMPARE(pruned.shape.leafCount(), std::size_t(leaves));
            COMPARE_NEAR(subtrees(pruned, pruned.costs(), 0).back().first, cost, 1e-12);
            sizes.insert(leaves);
        }
        QCOMPARE(sizes.size(), 4U);
    }

    void stopKeepsWholeLevels() {
        const ClassIds classes = noisyClasses(2);
        Job stopped;
        int levels = 0;
        const CountedTree partial =
            growExactTree(x, classes, {.classWeights = {1, 1}}, stopped, [&](const CountedTree&) {
                if (++levels == 3)
                    stopped.stop();
            });
        QVERIFY(partial.withShares() ==
                growExactTree(x, classes, {.classWeights = {1, 1}}, job).toDepth(3).withShares());
        QCOMPARE(std::ranges::max(partial.shape.depths()), 3);
        QCOMPARE(growExactTree(x, classes, {.classWeights = {1, 1}}, stopped).shape.leafCount(), 1U);
    }

    void oneThreadGivesTheSameTree() {
        const DesignMatrix tall = denseOf<float>(40000, columns, mixedCell);
        const ClassIds classes = noisyClasses(3, tall.rows);
        const ExactGrowth growth{Impurity::Entropy, classes.balancedWeights()};
        const Tree together = growExactTree(tall, classes, growth, job).withShares();
        limitThreads(1);
        const Tree alone = growExactTree(tall, classes, growth, job).withShares();
        limitThreads(QThread::idealThreadCount());
        QVERIFY(alone == together);
    }
};

CUTPOINT_SUITE(ExactGrowthTest)

} // namespace cutpoint::test

#include "exact_growth_test.moc"
