#include "core/base/problem.h"
#include "tests/core/solvers/problems.h"
#include "tests/support/suite.h"

#include <QTest>

#include <numbers>

namespace cutpoint::test {
namespace {

Problem relabelled(const Cells& cells, const std::function<std::optional<bool>(const std::vector<double>&)>& rule) {
    Problem problem = noisyProblem(cells);
    for (std::size_t row = 0; row < cells.size(); ++row)
        problem.y[row] = rule(cells[row]).value_or(problem.y[row]);
    return problem;
}

void verifyEverySolverEnds(const Problem& problem, Termination termination) {
    for (const SolverKind kind : allSolvers)
        QCOMPARE(problem.fit({}, {.kind = kind}).termination, termination);
}

} // namespace

class TerminationTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void completeSeparationEndsSoonWithNoMistake() {
        const Problem problem = relabelled(randomCells(100, 3), [](auto& row) { return row[0] + row[2] > 6.5; });
        verifyEverySolverEnds(problem, Termination::Separated);
        const LinearFit fit = problem.fit();
        QVERIFY(fit.epochs < 20);
        const Scores scores = margins(fit.model, problem.x);
        for (std::size_t row = 0; row < scores.size(); ++row)
            QCOMPARE(scores[row] > 0, problem.y[row] == 1);
        QCOMPARE(problem.fit({.l2 = 1e-6}).termination, Termination::Converged);
    }

    void tiesOnTheBoundaryAreStillSeparation() {
        Cells cells = randomCells(200, 3);
        const BinaryLabels y = relabelled(cells, [](auto& row) {
                                   return row[0] + row[2] == 7 ? std::nullopt : std::optional(row[0] + row[2] > 7);
                               }).y;
        // As floats the ties are no longer exact.
        for (auto& row : cells)
            for (double& cell : row)
                cell = (cell - 3.1) / 2.9;
        verifyEverySolverEnds({matrixOf(cells), y}, Termination::Separated);
    }

    void aLevelOfOneClassIsSeparationEvenWithoutAColumn() {
        Cells cells = randomCells(200, 4);
        for (std::size_t row = 0; row < cells.size(); ++row) {
            cells[row][2] = row >= 5 && row % 2 == 0;
            cells[row][3] = row >= 5 && row % 2 == 1;
        }
        Problem problem = noisyProblem(cells);
        std::fill_n(problem.y.begin(), 5, 1);
        verifyEverySolverEnds(problem, Termination::Separated);
        problem.y[0] = 0;
        QCOMPARE(problem.fit().termination, Termination::Converged);
    }

    void aFarRowIsNotSeparation() {
        Cells cells = randomCells(200, 2);
        const LinearFit without = noisyProblem(cells).fit();
        cells.push_back({1e8, 0});
        const LinearFit with = noisyProblem(cells).fit();
        QCOMPARE(with.termination, Termination::Converged);
        COMPARE_NEAR(with.model.weights[0], without.model.weights[0], 1e-4);
    }

    void highPowersAreNotSeparation() {
        Random random(3);
        Cells cells(500);
        for (auto& row : cells)
            for (double base = random.normal(); row.size() < 10;)
                row.push_back(std::pow(base, row.size() + 1));
        QCOMPARE(noisyProblem(cells).fit().termination, Termination::Converged);
    }

    void stoppingEarlyIsNotConvergence() {
        const Problem problem = referenceProblem();
        for (const SolverKind kind : allSolvers) {
            QCOMPARE(problem.fit({}, {.kind = kind, .epochs = 2}).termination, Termination::EpochLimit);
            QCOMPARE(problem.fit({}, {.kind = kind, .epochs = 60, .tolerance = 0}).history.size(), 61U);
        }
        QCOMPARE(problem.fit({}, {.kind = SolverKind::Sgd, .learningRate = 1e-9}).termination, Termination::EpochLimit);
    }

    void divergenceKeepsItsCurve() {
        Problem problem = referenceProblem();
        const LinearFit rising = problem.fit({}, {.kind = SolverKind::Gd, .learningRate = 1000, .epochs = 50});
        QCOMPARE(rising.termination, Termination::Diverged);
        QCOMPARE(rising.history.size(), 51U);
        QVERIFY(rising.history[1].objective > 1.0);

        problem.x.scales[0] = 1e300;
        const LinearFit overflowing = problem.fit({}, {.kind = SolverKind::Gd, .learningRate = 1});
        QCOMPARE(overflowing.termination, Termination::Diverged);
        QCOMPARE(overflowing.objective, std::numbers::ln2);
    }

    void stopKeepsTheLastWholeEpoch() {
        const Problem problem = referenceProblem();
        for (const SolverKind kind : allSolvers) {
            for (const int epoch : {-1, 2}) {
                Job job;
                const auto stopInTime = [&](const LinearFit& fit) {
                    if (fit.epochs == epoch)
                        job.stop();
                };
                stopInTime({.epochs = -1});
                const LinearFit fit = fitLinear(problem.x, problem.y, {}, {.kind = kind}, Random(1), job, {stopInTime});
                QCOMPARE(fit.termination, Termination::Stopped);
                QCOMPARE(fit.epochs, std::max(epoch, 0));
                COMPARE_NEAR(fit.objective, objectiveAt(fit.model, problem.x, problem.y, {}), 1e-12);
            }
        }
    }

    void cancelThrows() {
        const Problem problem = referenceProblem();
        Job job;
        const LinearHooks hooks{[&](const LinearFit&) { job.cancel(); }};
        QVERIFY_THROWS_EXCEPTION(Cancelled, fitLinear(problem.x, problem.y, {}, {}, Random(1), job, hooks));
    }

    void newtonRefusesWhatAutoFits() {
        const Problem problem = noisyProblem(randomCells(40, 5000, 0.01), Storage::Sparse);
        VERIFY_REFUSED(problem.fit({.l2 = 0.1}, {.kind = SolverKind::Newton}), "4,000");
        QCOMPARE(problem.fit({.l2 = 0.1}).termination, Termination::Converged);
    }
};

CUTPOINT_SUITE(TerminationTest)

} // namespace cutpoint::test

#include "termination_test.moc"
