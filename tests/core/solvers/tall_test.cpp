#include "tests/core/solvers/problems.h"
#include "tests/support/suite.h"

#include <QTest>

namespace cutpoint::test {
namespace {

constexpr std::size_t tallRows = 210'000;

} // namespace

class TallTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theSampleLeadsToTheOptimumOfAllRows() {
        Cells cells = randomCells(tallRows, 4);
        // A rare level that the sample misses, and a cell far from the rest.
        for (std::size_t row = 0; row < cells.size(); ++row)
            cells[row][3] = row % 4600 == 1 ? 1 : 0;
        cells[5][2] = 1e6;
        for (const Storage storage : {Storage::Floats, Storage::Sparse}) {
            const Problem problem = noisyProblem(cells, storage);
            for (const LinearSettings model : {LinearSettings{}, {.l2 = 0.01, .classWeight = ClassWeight::Balanced}}) {
                const LinearFit sampled = problem.fit(model);
                const LinearFit plain = problem.fit(model, {.kind = SolverKind::Newton});
                QCOMPARE(sampled.termination, Termination::Converged);
                QVERIFY(sampled.history[1].model.weights != plain.history[1].model.weights);
                COMPARE_NEAR(sampled.objective, plain.objective, 1e-10);
                for (std::size_t column = 0; column < cells[0].size(); ++column)
                    COMPARE_NEAR(sampled.model.weights[column], plain.model.weights[column], 1e-4);
            }
        }
    }

    void theSamplesOptimumIsAnEpochLikeAnyOther() {
        const Problem problem = noisyProblem(randomCells(tallRows, 3));
        const LinearFit whole = problem.fit();
        QCOMPARE(whole.history[0].model.weights, std::vector<double>(3));
        for (const int epochs : {1, 2}) {
            const LinearFit shorter = problem.fit({}, {.epochs = epochs});
            QCOMPARE(shorter.epochs, epochs);
            QCOMPARE(shorter.model.weights, whole.history[epochs].model.weights);
        }
    }

    void anOutlierThatTheSampleMissesDoesNotRaiseTheLoss() {
        Cells cells = randomCells(tallRows, 3);
        cells[5][0] = 1e9;
        Problem problem = noisyProblem(cells);
        problem.y[5] = 0;
        const LinearFit fit = problem.fit({}, {.epochs = 1});
        QCOMPARE(fit.epochs, 1);
        QVERIFY(fit.objective < *fit.history[0].objective);
    }

    void aStopBeforeTheSampleIsFittedKeepsTheStart() {
        const Problem problem = noisyProblem(randomCells(tallRows, 3));
        Job job;
        job.stop();
        const LinearFit fit = fitLinear(problem.x, problem.y, {}, {}, Random(1), job);
        QCOMPARE(fit.termination, Termination::Stopped);
        QCOMPARE(fit.history.size(), 1U);
        QCOMPARE(fit.model.weights, std::vector<double>(3));
    }

    void separationIsStillFound() {
        Cells cells = randomCells(tallRows, 3);
        Problem problem = noisyProblem(cells);
        for (std::size_t row = 0; row < cells.size(); ++row)
            problem.y[row] = cells[row][0] > cells[row][1];
        QCOMPARE(problem.fit().termination, Termination::Separated);
    }
};

CUTPOINT_SUITE(TallTest)

} // namespace cutpoint::test

#include "tall_test.moc"
