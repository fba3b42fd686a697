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
    void theLeapLeadsToTheOptimumOfAllRows() {
        Cells cells = randomCells(tallRows, 4);
        // A rare level that the sample misses, and a cell far from the rest.
        for (std::size_t row = 0; row < cells.size(); ++row)
            cells[row][3] = row % 4600 == 1 ? 1 : 0;
        cells[5][2] = 1e6;
        for (const Storage storage : {Storage::Floats, Storage::Sparse}) {
            const Problem problem = noisyProblem(cells, storage);
            for (const LinearSettings model : {LinearSettings{}, {.l2 = 0.01, .classWeight = ClassWeight::Balanced}}) {
                const LinearFit leapt = problem.fit(model);
                const LinearFit plain = problem.fit(model, {.kind = SolverKind::Newton});
                QCOMPARE(leapt.termination, Termination::Converged);
                QVERIFY(leapt.history[1].model.weights != plain.history[1].model.weights);
                COMPARE_NEAR(leapt.objective, plain.objective, 1e-10);
                for (std::size_t column = 0; column < cells[0].size(); ++column)
                    COMPARE_NEAR(leapt.model.weights[column], plain.model.weights[column], 1e-4);
            }
        }
    }

    void theLeapIsAnEpochLikeAnyOther() {
        const Problem problem = noisyProblem(randomCells(tallRows, 3));
        const LinearFit whole = problem.fit();
        QCOMPARE(whole.history[0].model.weights, std::vector<double>(3));
        for (const int epochs : {1, 2}) {
            const LinearFit shorter = problem.fit({}, {.epochs = epochs});
            QCOMPARE(shorter.epochs, epochs);
            QCOMPARE(shorter.model.weights, whole.history[epochs].model.weights);
        }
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
