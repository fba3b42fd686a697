#include "core/families/linear/solvers/plan.h"
#include "tests/core/solvers/problems.h"
#include "tests/support/suite.h"

#include <QTest>

namespace cutpoint::test {
namespace {

struct Optimum {
    LinearSettings model;
    std::vector<double> weights;
    double intercept;
    double objective;
};

/// From scikit-learn 1.9: LogisticRegression at a tolerance of 1e-13.
std::vector<Optimum> logisticOptima() {
    return {{{}, {1.97762615, -0.51758153, 0.51120914, 0.07438402, -0.08476836}, -1.76803307, 0.3705975873},
            {{.l2 = 0.1}, {0.91966296, -0.29315897, 0.17937604, 0.04432824, -0.01018310}, -1.19005914, 0.4660829497},
            {{.l1 = 0.03}, {1.46065132, -0.34825814, 0.12812422, 0, 0}, -1.41208961, 0.4436257316},
            {{.l1 = 0.02, .l2 = 0.05}, {1.06071087, -0.29344979, 0.12558342, 0, 0}, -1.23209178, 0.4678440953},
            {{.classWeight = ClassWeight::Balanced},
             {2.07061444, -0.54642594, 0.54185650, 0.08434938, -0.09341650},
             -0.88805865,
             0.4133784233}};
}

/// Noisy steps may end without proof, but what they claim must be true.
void verifyEndsAt(const LinearFit& fit, double optimum) {
    const bool noisy = isStochastic(fit.solver) && fit.solver != SolverKind::Saga;
    QVERIFY(fit.termination == Termination::Converged || (noisy && fit.termination == Termination::LevelledOff));
    COMPARE_NEAR(fit.objective, optimum, fit.termination == Termination::Converged ? 1e-7 : 5e-4);
}

void verifyAllSolversAgree(const Problem& problem, const LinearSettings& model) {
    const double optimum = problem.fit(model).objective;
    for (const SolverKind kind : allSolvers) {
        const LinearFit fit = problem.fit(model, {.kind = kind});
        verifyEndsAt(fit, optimum);
        COMPARE_NEAR(objectiveAt(fit.model, problem.x, problem.y, model), fit.objective, 1e-8);
    }
}

} // namespace

class OptimumTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void gradientMatchesFiniteDifferences() {
        for (const Storage storage : allStorages) {
            for (const Loss loss : {Loss::Logistic, Loss::Hinge}) {
                const auto [x, y] = referenceProblem(storage);
                const LinearSettings model{.loss = loss, .l2 = 0.3, .classWeight = ClassWeight::Balanced};
                Objective f(x, y, model, Basis::standard(x, columnSpreads(x, y, [] {}), 0, 0.3), [] {});
                f.loss.sharpness = std::min(f.loss.sharpness, 5.0);
                Iterate at{.position = Vector{{0.7, -2, 0.1, 1.5, -0.4, 0.3, 0, 0}}};
                f.evaluate(at);
                for (std::size_t j = 0; j <= x.columns; ++j) {
                    Iterate above = at, below = at;
                    above.position[j] += 1e-5;
                    below.position[j] -= 1e-5;
                    f.measure(above);
                    f.measure(below);
                    COMPARE_NEAR(at.gradient[j], (above.value - below.value) / 2e-5, 1e-9);
                }
            }
        }
    }

    void defaultSolverMatchesScikitLearn() {
        for (const Storage storage : allStorages) {
            for (const Optimum& optimum : logisticOptima()) {
                const LinearModel model = referenceProblem(storage).fit(optimum.model).model;
                COMPARE_NEAR(model.intercept, optimum.intercept, 1e-6);
                for (std::size_t j = 0; j < model.weights.size(); ++j)
                    COMPARE_NEAR(model.weights[j], optimum.weights[j], 1e-6);
            }
        }
    }

    void everySolverReachesTheOptimumWithExactZeros() {
        for (const Storage storage : allStorages) {
            for (const Optimum& optimum : logisticOptima()) {
                for (const SolverKind kind : allSolvers) {
                    const LinearFit fit = referenceProblem(storage).fit(optimum.model, {.kind = kind});
                    verifyEndsAt(fit, optimum.objective);
                    for (std::size_t j = 0; j < optimum.weights.size(); ++j)
                        QCOMPARE(fit.model.weights[j] == 0, optimum.weights[j] == 0);
                }
            }
        }
    }

    /// From scikit-learn 1.9: SVC with a linear kernel.
    void hingeLossReachesLibsvmsOptimum() {
        const LinearSettings svm{.loss = Loss::Hinge, .l2 = 0.01};
        const Problem problem = referenceProblem();
        COMPARE_NEAR(problem.fit(svm).objective, 0.4136333, 1e-6);
        COMPARE_NEAR(problem.fit(svm).model.weights[0], 1.294033, 1e-3);
        for (const SolverKind kind : allSolvers)
            if (kind != SolverKind::Saga)
                COMPARE_NEAR(problem.fit(svm, {.kind = kind}).objective, 0.4136333, isStochastic(kind) ? 2e-3 : 1e-4);
    }

    /// With few mistakes and a weak penalty, the noise of the rows hides the way down.
    void noisyStepsDoNotClaimConvergenceOnAGentleSlope() {
        const Cells cells = randomCells(400, 30);
        Problem problem = noisyProblem(cells);
        for (std::size_t row = 0; row < cells.size(); ++row)
            problem.y[row] = cells[row][0] + cells[row][1] > cells[row][2] + cells[row][3];
        const LinearSettings svm{.loss = Loss::Hinge, .l2 = 0.003};
        const double optimum = problem.fit(svm).objective;
        for (const SolverKind kind : {SolverKind::Sgd, SolverKind::Minibatch, SolverKind::Rmsprop, SolverKind::Adam}) {
            const LinearFit fit = problem.fit(svm, {.kind = kind});
            QVERIFY(fit.termination != Termination::Converged);
            COMPARE_NEAR(fit.objective / optimum, 1, 0.15);
        }
    }

    void defaultStepsSuitUnscaledAndOffCentreFeatures() {
        Problem problem = referenceProblem();
        problem.x.scales = {1e6, 1e-6, 1, 30, 1e-2};
        problem.x.offsets = {-100, 0, -1e5, 5, 0};
        COMPARE_NEAR(problem.fit().objective, logisticOptima()[0].objective, 1e-9);
        verifyAllSolversAgree(problem, {});
    }

    void defaultStepsSuitARareClass() {
        verifyAllSolversAgree(noisyProblem(randomCells(3000, 4), Storage::Floats, -14), {});
    }

    void wideSparseDataGivesOneOptimum() {
        const Problem problem = noisyProblem(randomCells(300, 1100, 0.01), Storage::Sparse);
        verifyAllSolversAgree(problem, {.l1 = 0.01, .l2 = 0.1});
    }

    void sampledHessiansLeaveTheOptimumAlone() {
        const Problem problem = noisyProblem(randomCells(8000, 100), Storage::Bytes);
        for (const LinearSettings& model : {LinearSettings{}, LinearSettings{.l1 = 0.01}}) {
            const LinearFit newton = problem.fit(model);
            const LinearFit lbfgs = problem.fit(model, {.kind = SolverKind::Lbfgs});
            QCOMPARE(newton.solver, SolverKind::Newton);
            for (std::size_t j = 0; j < problem.x.columns; ++j)
                COMPARE_NEAR(newton.model.weights[j], lbfgs.model.weights[j], 1e-6);
        }
    }

    void aTypedRateIsUsedAsTyped() {
        const Problem problem = referenceProblem();
        std::vector<double> residuals;
        for (const std::uint8_t label : problem.y)
            residuals.push_back((label - 0.5) / 300);
        const std::vector<double> downhill = weightedRowSum(problem.x, residuals);
        for (const SolverKind kind : {SolverKind::Gd, SolverKind::Minibatch, SolverKind::Adam}) {
            const LinearFit fit = problem.fit({}, {.kind = kind, .learningRate = 0.3, .epochs = 1, .batchSize = 300});
            QCOMPARE(fit.learningRate, 0.3);
            for (std::size_t j = 0; j < downhill.size(); ++j) {
                const double step = kind == SolverKind::Adam ? std::copysign(1, downhill[j]) : downhill[j];
                COMPARE_NEAR(fit.model.weights[j], 0.3 * step, 1e-5);
            }
        }
    }

    void aDecayingRateCalmsTheNoise() {
        const auto gap = [](Schedule schedule) {
            const SolverSettings sgd{SolverKind::Sgd, 0.2, schedule, 300, 1, 0.0};
            return referenceProblem().fit({}, sgd).objective - logisticOptima()[0].objective;
        };
        QVERIFY(gap(Schedule::Decaying) < gap(Schedule::Constant) / 20);
    }

    /// On a 2×2 table Firth's estimate is that of adding a half to each cell.
    void firthIsFiniteWhereACellIsEmpty() {
        const Problem problem{matrixOf({{1}, {1}, {1}, {0}, {0}, {0}, {0}}), {1, 1, 1, 1, 0, 0, 0}};
        const LinearFit fit = problem.fit({.firth = true});
        QCOMPARE(fit.termination, Termination::Converged);
        COMPARE_NEAR(fit.model.weights[0], std::log(3.5 / 0.5 * 3.5 / 1.5), 1e-6);
        COMPARE_NEAR(fit.model.intercept, std::log(1.5 / 3.5), 1e-6);
    }
};

CUTPOINT_SUITE(OptimumTest)

} // namespace cutpoint::test

#include "optimum_test.moc"
