#include "core/families/linear/solvers/likelihood.h"
#include "core/numeric/parallel.h"
#include "core/numeric/redundant_columns.h"
#include "tests/core/solvers/problems.h"
#include "tests/support/suite.h"

#include <QTest>
#include <QThread>

namespace cutpoint::test {

class LinearTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void marginsUseOffsetsAndScales() {
        for (const Storage storage : allStorages) {
            DesignMatrix x = matrixOf({{0, 4}, {6, 0}}, storage);
            x.offsets = {2, 1};
            x.scales = {0.5, 3};
            QVERIFY(margins({{10, 1}, 100}, x) == (Scores{99, 117}));
            QCOMPARE(weightedRowSum(x, std::vector{1.0, 2.0}), (std::vector{3.0, 3.0}));
        }
    }

    void longHistoriesAreThinnedButKeepBothEnds() {
        const SolverSettings slow{.kind = SolverKind::Gd, .learningRate = 1e-3, .epochs = 3001};
        int calls = 0;
        const LinearFit fit = referenceProblem().fit({}, slow, {[&](const LinearFit&) { ++calls; }});
        QCOMPARE(calls, 3002);
        QVERIFY(fit.history.size() > 100 && fit.history.size() <= 201);
        QCOMPARE(fit.history[20].epoch, 20);
        QCOMPARE(fit.history.back().epoch, 3001);
        QCOMPARE(fit.history.back().model.weights, fit.model.weights);
    }

    void aWarmStartSavesEpochs() {
        const Problem problem = referenceProblem();
        const LinearFit nearby = problem.fit({.l1 = 0.031});
        const LinearFit cold = problem.fit({.l1 = 0.03});
        const LinearFit warm = problem.fit({.l1 = 0.03}, {}, {.warmStart = &nearby.model});
        COMPARE_NEAR(warm.history[0].model.intercept, nearby.model.intercept, 1e-12);
        COMPARE_NEAR(warm.objective, cold.objective, 1e-12);
        QVERIFY(warm.epochs < cold.epochs);
    }

    void aShortRunIsTheStartOfALongOne() {
        const Problem problem = referenceProblem();
        for (const SolverKind kind : allSolvers) {
            const LinearFit longer = problem.fit({.l2 = 0.01}, {.kind = kind, .epochs = 30, .tolerance = 0});
            const LinearFit shorter = problem.fit({.l2 = 0.01}, {.kind = kind, .epochs = 12, .tolerance = 0});
            QVERIFY(shorter.model.weights == longer.history[12].model.weights);
        }
    }

    void threadsChangeNoBit() {
        const Problem problem = noisyProblem(randomCells(6000, 200), Storage::Bytes);
        for (const SolverKind kind : allSolvers) {
            const auto weightsWith = [&](int threads) {
                limitThreads(threads);
                return problem.fit({.l2 = 0.01}, {.kind = kind, .epochs = 3}).model.weights;
            };
            const std::vector<double> alone = weightsWith(1);
            QVERIFY(alone == weightsWith(QThread::idealThreadCount()));
        }
    }

    void redundantColumnsAreFoundThroughRounding() {
        Random random(1);
        Cells cells(20'000);
        for (auto& row : cells) {
            const double large = random.normal(5000, 1000), slight = random.normal(), level = random.below(2);
            row = {large, large + slight, slight, level, 1 - level, 7, slight + 1e-4 * random.normal()};
        }
        const auto found = redundantColumns(matrixOf(cells), Job());
        QCOMPARE(found, (std::vector<std::size_t>{2, 4, 5, 6}));
        for (auto& row : cells)
            row = {row[2], row[6], 0};
        cells[1][2] = 1;
        QVERIFY(redundantColumns(matrixOf(cells), Job()).empty());
    }

    /// From statsmodels 0.15: Logit.
    void standardErrorsMatchStatsmodels() {
        const std::vector<double> wanted{0.23726426, 0.11096845, 0.19667445, 0.47586972, 0.16442828, 0.22667313};
        const Job job;
        for (const Storage storage : allStorages) {
            const Problem problem = referenceProblem(storage);
            const Vector errors =
                Likelihood(problem.x, problem.y, problem.fit().model, job).standardErrors(Contrasts::Identity(6, 6));
            QCOMPARE(errors.size(), 6);
            for (std::size_t j = 0; j < wanted.size(); ++j)
                COMPARE_NEAR(errors[j], wanted[j], 1e-7);
        }
        const DesignMatrix doubled = matrixOf({{1, 2}, {2, 4}, {4, 8}});
        QVERIFY(!Likelihood(doubled, BinaryLabels(3), {{0, 0}, 0}, job).isRegular());
    }
};

CUTPOINT_SUITE(LinearTest)

} // namespace cutpoint::test

#include "linear_test.moc"
