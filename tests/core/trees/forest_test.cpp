#include "core/base/problem.h"
#include "core/families/forest/forest.h"
#include "core/families/forest/forest_tree.h"
#include "core/metrics/threshold_table.h"
#include "core/numeric/parallel.h"
#include "tests/support/suite.h"

#include <QTest>
#include <QThread>

#include <numeric>

namespace cutpoint::test {
namespace {

using CellRule = std::function<float(std::size_t row, std::size_t column)>;

DesignMatrix unscaled(std::size_t rows, std::size_t columns, decltype(DesignMatrix::storage) storage) {
    return {rows, columns, std::move(storage), std::vector(columns, 0.0), std::vector(columns, 1.0)};
}

template <class T>
DesignMatrix denseOf(std::size_t rows, std::size_t columns, const CellRule& cell) {
    DenseRows<T> cells(rows, columns);
    for (std::size_t row = 0; row < rows; ++row)
        for (std::size_t column = 0; column < columns; ++column)
            cells.row(row)[column] = static_cast<T>(cell(row, column));
    return unscaled(rows, columns, std::move(cells));
}

DesignMatrix sparseOf(std::size_t rows, std::size_t columns, const CellRule& cell) {
    SparseRows cells{{0}};
    for (std::size_t row = 0; row < rows; ++row) {
        for (std::uint32_t column = 0; column < columns; ++column)
            if (const float value = cell(row, column); value != 0) {
                cells.columns.push_back(column);
                cells.values.push_back(value);
            }
        cells.starts.push_back(cells.values.size());
    }
    return unscaled(rows, columns, std::move(cells));
}

float uniformCell(std::size_t row, std::size_t column) {
    return static_cast<float>(Random(row).stream(column).uniform());
}

/// Whole numbers; all but the first two columns are mostly zero.
float mostlyZeroCell(std::size_t row, std::size_t column) {
    Random random = Random(row).stream(column);
    return column < 2 || random.uniform() < 0.04 ? static_cast<float>(random.below(4)) : 0;
}

BinaryLabels labelsWhere(std::size_t rows, const std::function<bool(std::size_t)>& positive) {
    BinaryLabels labels;
    for (std::size_t row = 0; row < rows; ++row)
        labels.push_back(positive(row));
    return labels;
}

double aucOf(const Scores& scores, const BinaryLabels& labels) {
    return *rank(ThresholdTable(scores, labels, ScoreScale::Probability)).rocAuc;
}

/// How many of the rows that a tree saw end in each of its nodes.
std::vector<int> rowsByLeaf(const Tree& tree, const CellRule& cell) {
    std::vector<int> rows(tree.nodes.size());
    for (std::size_t row = 0; row < tree.saw.size(); ++row) {
        std::size_t at = 0;
        while (tree.nodes[at].left != 0)
            at = tree.nodes[at].left + (cell(row, tree.nodes[at].column) > tree.nodes[at].value);
        rows[at] += tree.saw[row];
    }
    return rows;
}

} // namespace

class ForestTest : public QObject {
    Q_OBJECT

    static constexpr std::size_t rows = 1500;
    const Job job;
    const DesignMatrix x = denseOf<float>(rows, 5, uniformCell);
    const BinaryLabels crossed =
        labelsWhere(rows, [](std::size_t row) { return (uniformCell(row, 0) > 0.5) != (uniformCell(row, 1) > 0.5); });
    const BinaryLabels noise = labelsWhere(rows, [](std::size_t row) { return uniformCell(row, 99) < 0.2; });

    ForestFit fit(const DesignMatrix& matrix, const BinaryLabels& y,
                  const ForestSettings& model = {.trees = 30}) const {
        return fitForest(matrix, y, model, Random(1), job);
    }

private Q_SLOTS:
    void learnsWhatNoLineCanAndNamesTheColumns() {
        const ForestFit forest = fit(x, crossed);
        QVERIFY(aucOf(forest.outOfBag, crossed) > 0.99);
        QVERIFY(forest.importances[0] + forest.importances[1] > 0.8);
        COMPARE_NEAR(std::accumulate(forest.importances.begin(), forest.importances.end(), 0.0), 1, 1e-12);
    }

    void outOfBagScoresKnowNothingOfTheirOwnLabels() {
        const ForestFit forest = fit(x, noise);
        COMPARE_NEAR(aucOf(forest.outOfBag, noise), 0.5, 0.06);
        QVERIFY(aucOf(votes(forest.forest, x, job), noise) > 0.999);
    }

    void aFullTreeRecallsEveryRowThatItSaw() {
        const ForestFit one = fit(x, noise, {.trees = 1});
        const Scores scores = votes(one.forest, x, job);
        for (std::size_t row = 0; row < rows; ++row) {
            const bool saw = one.forest.trees.front()->saw[row];
            QVERIFY(!saw || scores[row] == noise[row]);
            QCOMPARE(one.outOfBag[row], saw ? one.forest.prior : scores[row]);
        }
    }

    void everyStorageGivesTheSameForest() {
        const ForestSettings model{.trees = 5, .maxDepth = 3, .maxFeatures = 1000};
        const BinaryLabels y =
            labelsWhere(rows, [&](std::size_t row) { return noise[row] || mostlyZeroCell(row, 5) > 1; });
        const std::vector matrices = {denseOf<float>(rows, 12, mostlyZeroCell), sparseOf(rows, 12, mostlyZeroCell),
                                      denseOf<std::uint8_t>(rows, 12, mostlyZeroCell)};
        const ForestFit first = fit(matrices.front(), y, model);
        for (const DesignMatrix& matrix : matrices) {
            QCOMPARE(fit(matrix, y, model).outOfBag, first.outOfBag);
            QCOMPARE(votes(first.forest, matrix, job), votes(first.forest, matrices.front(), job));
        }
    }

    void wideBytesAreReadRightlyByColumnAndByRow() {
        const ForestSettings model{.trees = 2, .minLeaf = 2};
        QCOMPARE(fit(denseOf<std::uint8_t>(rows, 700, mostlyZeroCell), noise, model).importances,
                 fit(denseOf<float>(rows, 700, mostlyZeroCell), noise, model).importances);
    }

    void leavesAndDepthKeepToTheirLimits() {
        for (const DesignMatrix& matrix :
             {denseOf<float>(rows, 40, mostlyZeroCell), sparseOf(rows, 40, mostlyZeroCell)}) {
            const Tree tree = *fit(matrix, noise, {.trees = 1, .minLeaf = 7}).forest.trees.front();
            std::vector<int> sizes = rowsByLeaf(tree, mostlyZeroCell);
            std::erase(sizes, 0);
            QCOMPARE(2 * sizes.size() - 1, tree.nodes.size());
            QCOMPARE(std::ranges::min(sizes), 7);
        }
        QCOMPARE(fit(x, noise, {.trees = 1, .maxDepth = 1}).forest.trees.front()->nodes.size(), 3U);
    }

    void balancedWeightsCentreTheScores() {
        const auto meanScore = [&](ClassWeight weight) {
            const Scores scores = fit(x, noise, {.classWeight = weight, .trees = 20, .maxDepth = 1}).outOfBag;
            return std::accumulate(scores.begin(), scores.end(), 0.0) / rows;
        };
        COMPARE_NEAR(meanScore(ClassWeight::None), 0.2, 0.03);
        COMPARE_NEAR(meanScore(ClassWeight::Balanced), 0.5, 0.03);
    }

    void aRareClassInATailIsNotLostInAWideBin() {
        const BinaryLabels y = labelsWhere(50000, [](std::size_t row) { return uniformCell(row, 0) > 0.9995; });
        const Scores scores = fit(denseOf<float>(y.size(), 1, uniformCell), y, {.trees = 20}).outOfBag;
        QVERIFY(*rank(ThresholdTable(scores, y, ScoreScale::Probability)).averagePrecision > 0.8);
    }

    void stagesAreTheForestsOfTheFirstTrees() {
        const std::vector<Scores> stages = stagedVotes(fit(x, crossed).forest, x, std::vector{0, 7}, {}, job);
        COMPARE_NEAR(stages[0].front(), std::ranges::count(crossed, 1) / double{rows}, 1e-12);
        QCOMPARE(stages[1], votes(fit(x, crossed, {.trees = 7}).forest, x, job));
    }

    void oneThreadGivesTheSameBits() {
        const ForestFit together = fit(x, noise);
        limitThreads(1);
        const ForestFit alone = fit(x, noise);
        limitThreads(QThread::idealThreadCount());
        QCOMPARE(alone.outOfBag, together.outOfBag);
        QCOMPARE(alone.importances, together.importances);
    }

    void stopKeepsTheTreesSoFarAndCancelKeepsNothing() {
        Job stopped;
        const ForestFit partial = fitForest(x, crossed, {}, Random(1), stopped, [&](const Forest& forest) {
            if (forest.trees.size() == 3)
                stopped.stop();
        });
        QVERIFY(partial.stopped);
        QCOMPARE(partial.outOfBag, fit(x, crossed, {.trees = 3}).outOfBag);
        stopped.cancel();
        QVERIFY_THROWS_EXCEPTION(Cancelled, fitForest(x, crossed, {}, Random(1), stopped));
    }

    void rowsThatCannotBeToldApartShareALeaf() {
        const auto constant = [](std::size_t, std::size_t) { return 0.0F; };
        for (const DesignMatrix& matrix : {denseOf<float>(rows, 3, constant), sparseOf(rows, 3, constant)})
            COMPARE_NEAR(votes(fit(matrix, noise).forest, matrix, job).front(), 0.2, 0.03);
    }

    void treesThatWouldTakeHoursAreRefused() {
        const std::size_t many = 60000;
        SparseRows identity{std::vector<std::size_t>(many + 1), Buffer<std::uint32_t>(many), Buffer<float>(many, 1)};
        std::iota(identity.starts.begin(), identity.starts.end(), 0);
        std::iota(identity.columns.begin(), identity.columns.end(), 0);
        const BinaryLabels y = labelsWhere(many, [](std::size_t row) { return row % 2; });
        VERIFY_REFUSED(fit(unscaled(many, many, identity), y, {.trees = 1}), "Limit their depth");
    }
};

CUTPOINT_SUITE(ForestTest)

} // namespace cutpoint::test

#include "forest_test.moc"
