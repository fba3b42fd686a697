#include "core/base/index_range.h"
#include "core/trees/gradient_growth.h"
#include "tests/core/trees/tree_data.h"
#include "tests/support/suite.h"

#include <QTest>

namespace cutpoint::test {

class GradientGrowthTest : public QObject {
    Q_OBJECT

    static constexpr std::size_t rows = 12000;
    static constexpr std::size_t columns = 16;
    const Job job;
    const GradientScale scale{rows, 2, 1};
    const GradientGrowth growth{.limits = {.minLeaf = 30}, .maxLeaves = 12, .l2 = 2, .learningRate = 0.5};
    std::vector<RowGradient> gradients;
    Rows learned; ///< all but every fifth

    /// Eleven columns are filled, and the rest mostly zero.
    static float cell(std::size_t row, std::size_t column) {
        return column < 11 ? std::floor(6 * uniformCell(row, column)) : mostlyZeroCell(row, column);
    }

    std::pair<double, double> sumsOf(const Rows& some) const {
        std::pair<double, double> sums = {0, growth.l2};
        for (const Row row : some) {
            sums.first += gradients[row].gradient * scale.gradientUnit;
            sums.second += gradients[row].hessian * scale.hessianUnit;
        }
        return sums;
    }

    double bestGain(const Rows& some) const {
        const auto fall = [&](const Rows& side) {
            const auto [gradient, hessian] = sumsOf(side);
            return gradient * gradient / hessian / 2;
        };
        double best = 0;
        for (std::size_t column = 0; column < columns; ++column)
            for (int cut = 0; cut < 5; ++cut) {
                Rows sides[2];
                for (const Row row : some)
                    sides[cell(row, column) > cut].push_back(row);
                if (std::min(sides[0].size(), sides[1].size()) >= growth.limits.minLeaf)
                    best = std::max(best, fall(sides[0]) + fall(sides[1]) - fall(some));
            }
        return best;
    }

    std::pair<GradientTree, std::vector<float>> grow(const DesignMatrix& x, std::size_t threads) const {
        const BinnedRows binned = binRows(x, growth.limits.minLeaf, job).value();
        std::vector<float> margins(rows);
        GradientTree grown =
            GradientGrower(binned, learned, growth, scale, threads).grow(gradients.data(), margins.data(), job).value();
        return {grown, margins};
    }

private Q_SLOTS:
    void initTestCase() {
        for (Row row = 0; row < rows; ++row) {
            const double gradient =
                uniformCell(row, 50) - 0.1 * cell(row, 10) + 0.3 * cell(row, 13) - 0.1 * (cell(row, 3) > 1);
            gradients.push_back({static_cast<std::int32_t>(gradient / scale.gradientUnit),
                                 static_cast<std::int32_t>(uniformCell(row, 51) / scale.hessianUnit)});
            if (row % 5 != 0)
                learned.push_back(row);
        }
    }

    void theLeafThatGainsMostSplitsAtItsBestCut() {
        const auto [grown, margins] = grow(denseOf<float>(rows, columns, cell), 2);
        const std::vector<Tree::Node>& nodes = grown.tree.nodes;
        QCOMPARE(grown.tree.leafCount(), growth.maxLeaves);
        std::vector<Rows> inNode = rowsByNode(grown.tree, rows, cell);
        std::vector<double> gains;
        for (Rows& some : inNode) {
            std::erase_if(some, [](Row row) { return row % 5 == 0; });
            gains.push_back(bestGain(some));
        }
        for (std::size_t node = 0; node < nodes.size(); ++node) {
            if (nodes[node].isLeaf()) {
                const auto [gradient, hessian] = sumsOf(inNode[node]);
                COMPARE_NEAR(nodes[node].value, -0.5 * gradient / hessian, 1e-6);
                QVERIFY(std::ranges::all_of(inNode[node], [&](Row row) { return margins[row] == nodes[node].value; }));
                continue;
            }
            COMPARE_NEAR(grown.gains[node], gains[node], 1e-6);
            // Children are numbered in the order of the splits, so these were the leaves at the time.
            for (std::size_t other = 0; other < nodes[node].left; ++other)
                if (nodes[other].isLeaf() || nodes[other].left > nodes[node].left)
                    QVERIFY(gains[other] <= gains[node] + 1e-6);
        }
        QCOMPARE(margins[0], 0.0F);
    }

    void neitherStorageNorThreadsChangeABit() {
        const auto [first, firstMargins] = grow(denseOf<float>(rows, columns, cell), 1);
        QVERIFY(std::ranges::count(first.tree.nodes, 13U, &Tree::Node::column) > 0);
        for (const DesignMatrix& x : {sparseOf(rows, columns, cell), denseOf<std::uint8_t>(rows, columns, cell)})
            for (const std::size_t threads : {2, 5}) {
                const auto [grown, margins] = grow(x, threads);
                QVERIFY(grown.tree == first.tree);
                QCOMPARE(margins, firstMargins);
            }
    }

    void moreShardsThanThreadsChangeNoBit() {
        constexpr std::size_t tall = 200'000;
        const BinnedRows binned = binRows(denseOf<float>(tall, 5, uniformCell), 1, job).value();
        const GradientScale fine(tall, 2, 1);
        std::vector<RowGradient> tallGradients;
        tallGradients.reserve(tall);
        for (Row row = 0; row < tall; ++row)
            tallGradients.push_back({gradients[row % rows].gradient / 2 + (uniformCell(row, 4) > 0.3 ? 1 << 28 : 0),
                                     static_cast<std::int32_t>(0.2 / fine.hessianUnit)});
        const Rows all = indexRange(tall);
        const auto grownOn = [&](std::size_t threads) {
            std::vector<float> margins(tall);
            GradientGrower grower(binned, all, growth, fine, threads);
            const Tree tree = grower.grow(tallGradients.data(), margins.data(), job).value().tree;
            return std::pair(tree, margins);
        };
        const auto alone = grownOn(1);
        QCOMPARE(alone.first.nodes.front().column, 4U);
        QVERIFY(grownOn(2) == alone);
    }

    void onlyWideDataGetsCoarserSlots() {
        const auto slotsOfFirst = [&](std::size_t width) {
            return binRows(denseOf<float>(256, width, uniformCell), 1, job)->features.front().lastBins.size();
        };
        QCOMPARE(slotsOfFirst(128), 256U);
        QCOMPARE(slotsOfFirst(129), 129U); // the commonest bin has a slot to itself
    }
};

CUTPOINT_SUITE(GradientGrowthTest)

} // namespace cutpoint::test

#include "gradient_growth_test.moc"
