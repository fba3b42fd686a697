#include "core/base/index_range.h"
#include "core/base/problem.h"
#include "core/families/forest/forest.h"
#include "core/metrics/threshold_table.h"
#include "core/numeric/parallel.h"
#include "tests/core/trees/tree_data.h"
#include "tests/support/suite.h"

#include <QTest>
#include <QThread>

#include <numeric>

namespace cutpoint::test {
namespace {

double aucOf(const ScoreMatrix& scores, const ClassIds& classes) {
    return *rank(ThresholdTable(scores.binary(), classes.binary(), ScoreScale::Probability)).rocAuc;
}

} // namespace

class ForestTest : public QObject {
    Q_OBJECT

    static constexpr std::size_t rows = 1500;
    const Job job;
    const DesignMatrix x = denseOf<float>(rows, 5, uniformCell);
    const ClassIds crossed = classesWhere(
        rows, 2, [](std::size_t row) { return (uniformCell(row, 0) > 0.5) != (uniformCell(row, 1) > 0.5); });
    const ClassIds noise = classesWhere(rows, 2, [](std::size_t row) { return uniformCell(row, 99) < 0.2; });
    const ClassIds bands = classesWhere(rows, 5, [](std::size_t row) { return int(5 * uniformCell(row, 2)); });

    ForestFit fit(const DesignMatrix& matrix, const ClassIds& y, ForestSettings model = {.trees = 30}) const {
        model.classWeights.resize(y.classCount(), 1);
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
        const Scores scores = votes(one.forest, x, job).binary();
        for (std::size_t row = 0; row < rows; ++row) {
            const bool saw = one.forest.trees.front()->saw(row);
            QVERIFY(!saw || scores[row] == noise[row]);
            QCOMPARE(one.outOfBag.binary()[row], saw ? one.forest.prior[0] : scores[row]);
        }
    }

    void everyStorageGivesTheSameForest() {
        const ForestSettings model{.trees = 5, .limits = {.maxDepth = 3}, .maxFeatures = 1000};
        const ClassIds y =
            classesWhere(rows, 2, [&](std::size_t row) { return noise[row] || mostlyZeroCell(row, 5) > 1; });
        const std::vector matrices = {denseOf<float>(rows, 12, mostlyZeroCell), sparseOf(rows, 12, mostlyZeroCell),
                                      denseOf<std::uint8_t>(rows, 12, mostlyZeroCell)};
        const ForestFit first = fit(matrices.front(), y, model);
        for (const DesignMatrix& matrix : matrices) {
            QCOMPARE(fit(matrix, y, model).outOfBag, first.outOfBag);
            QCOMPARE(votes(first.forest, matrix, job), votes(first.forest, matrices.front(), job));
        }
    }

    void wideBytesAreReadRightlyByColumnAndByRow() {
        const ForestSettings model{.trees = 2, .limits = {.minLeaf = 2}};
        QCOMPARE(fit(denseOf<std::uint8_t>(rows, 700, mostlyZeroCell), noise, model).importances,
                 fit(denseOf<float>(rows, 700, mostlyZeroCell), noise, model).importances);
    }

    void nearlyEmptyBytesGiveTheSameForestAsFloats() {
        const auto cell = [](std::size_t row, std::size_t column) {
            Random random = Random(row).stream(column);
            return random.below(column % 2 == 0 ? 50 : 3) == 0 ? 1 + random.below(9) : 0;
        };
        for (const int classCount : {2, 3}) {
            const ClassIds y = classesWhere(rows, classCount, [&](std::size_t row) { return int(row) % classCount; });
            const ForestSettings model{.trees = 2};
            QCOMPARE(fit(denseOf<std::uint8_t>(rows, 2000, cell), y, model).outOfBag,
                     fit(denseOf<float>(rows, 2000, cell), y, model).outOfBag);
        }
    }

    void leavesAndDepthKeepToTheirLimits() {
        for (const DesignMatrix& matrix :
             {denseOf<float>(rows, 40, mostlyZeroCell), sparseOf(rows, 40, mostlyZeroCell)}) {
            const BaggedTree bagged = *fit(matrix, noise, {.trees = 1, .limits = {.minLeaf = 7}}).forest.trees.front();
            std::vector<int> sizes;
            for (const Rows& inNode : rowsByNode(bagged.tree, rows, mostlyZeroCell))
                sizes.push_back(std::ranges::count_if(inNode, [&](Row row) { return bagged.saw(row); }));
            QCOMPARE(std::ranges::min(sizes), 7);
        }
        QCOMPARE(fit(x, noise, {.trees = 1, .limits = {.maxDepth = 1}}).forest.trees.front()->tree.nodes.size(), 3U);
    }

    void balancedWeightsCentreTheScores() {
        const auto meanScore = [&](const std::vector<double>& weights) {
            const Scores scores =
                fit(x, noise, {.classWeights = weights, .trees = 20, .limits = {.maxDepth = 1}}).outOfBag.binary();
            return std::accumulate(scores.begin(), scores.end(), 0.0) / rows;
        };
        COMPARE_NEAR(meanScore(std::vector(2, 1.0)), 0.2, 0.03);
        COMPARE_NEAR(meanScore(noise.balancedWeights()), 0.5, 0.03);
    }

    void aRareClassInATailIsNotLostInAWideBin() {
        const ClassIds y = classesWhere(50000, 2, [](std::size_t row) { return uniformCell(row, 0) > 0.9995; });
        const Scores scores = fit(denseOf<float>(y.size(), 1, uniformCell), y, {.trees = 20}).outOfBag.binary();
        QVERIFY(*rank(ThresholdTable(scores, y.binary(), ScoreScale::Probability)).averagePrecision > 0.8);
    }

    void stagesAreTheForestsOfTheFirstTrees() {
        const std::vector<ScoreMatrix> stages = stagedVotes(fit(x, crossed).forest, x, std::vector{0, 7}, {}, job);
        COMPARE_NEAR(stages[0].binary().front(), crossed.counts()[1] / double{rows}, 1e-12);
        QCOMPARE(stages[1], votes(fit(x, crossed, {.trees = 7}).forest, x, job));
    }

    void outOfBagScoresAreTheVotesOfTheTreesThatDidNotSeeARow() {
        const ForestFit forest = fit(x, bands);
        QCOMPARE(forest.outOfBag, stagedVotes(forest.forest, x, std::vector{30}, indexRange(rows), job).front());
    }

    void manyClassesShareEachRowsVote() {
        const ScoreMatrix scores = fit(x, bands, {.trees = 30, .limits = {.minLeaf = 3}}).outOfBag;
        std::size_t right = 0;
        for (std::size_t row = 0; row < rows; ++row) {
            double sum = 0;
            for (const Scores& column : scores.columns)
                sum += column[row];
            COMPARE_NEAR(sum, 1, 1e-6);
            right += scores.columns[bands[row]][row] > 0.5;
        }
        QVERIFY(right > 0.95 * rows);
    }

    void aClassWithNoRowsChangesNoSplit() {
        const ClassIds ofThree = classesWhere(rows, 3, [&](std::size_t row) { return 2 * noise[row]; });
        for (const DesignMatrix& matrix :
             {denseOf<float>(rows, 12, mostlyZeroCell), sparseOf(rows, 12, mostlyZeroCell)})
            QCOMPARE(fit(matrix, ofThree).outOfBag.columns[2], fit(matrix, noise).outOfBag.binary());
    }

    void eachTreeHasItsTime() {
        const std::vector<double> seconds = fit(x, noise).seconds;
        QCOMPARE(seconds.size(), 30U);
        QVERIFY(std::ranges::is_sorted(seconds) && seconds.front() < seconds.back());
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
        const ForestFit partial = fitForest(x, crossed, {{1, 1}}, Random(1), stopped, [&](const ForestFit& soFar) {
            if (soFar.forest.trees.size() == 3)
                stopped.stop();
        });
        QVERIFY(partial.stopped);
        QCOMPARE(partial.outOfBag, fit(x, crossed, {.trees = 3}).outOfBag);
        stopped.cancel();
        QVERIFY_THROWS_EXCEPTION(Cancelled, fitForest(x, crossed, {{1, 1}}, Random(1), stopped));
    }

    void rowsThatCannotBeToldApartShareALeaf() {
        const auto constant = [](std::size_t, std::size_t) { return 0.0F; };
        for (const DesignMatrix& matrix : {denseOf<float>(rows, 3, constant), sparseOf(rows, 3, constant)})
            COMPARE_NEAR(votes(fit(matrix, noise).forest, matrix, job).binary().front(), 0.2, 0.03);
    }

    void treesThatWouldTakeHoursAreRefused() {
        const std::size_t many = 60000;
        SparseRows identity{std::vector<std::size_t>(many + 1), Buffer<std::uint32_t>(many), Buffer<float>(many, 1)};
        std::iota(identity.starts.begin(), identity.starts.end(), 0);
        std::iota(identity.columns.begin(), identity.columns.end(), 0);
        const ClassIds y = classesWhere(many, 2, [](std::size_t row) { return row % 2; });
        VERIFY_REFUSED(fit(unscaled(many, many, identity), y, {.trees = 1}), "Limit their depth");
    }
};

CUTPOINT_SUITE(ForestTest)

} // namespace cutpoint::test

#include "forest_test.moc"
