#include "core/base/problem.h"
#include "core/families/linear/solvers/fit_softmax.h"
#include "core/numeric/parallel.h"
#include "core/optimise/stochastic.h"
#include "tests/core/solvers/problems.h"
#include "tests/support/suite.h"

#include <QTest>
#include <QThread>

namespace cutpoint::test {
namespace {

struct SoftmaxOptimum {
    LinearSettings model;
    std::vector<double> weights; ///< of the second class
    double intercept;
    double objective;
};

/// From scikit-learn 1.9: LogisticRegression at a tolerance of 1e-13.
std::vector<SoftmaxOptimum> softmaxOptima() {
    return {
        {{.l1 = 0, .l2 = 0},
         {-0.78222935, 0.32254802, -0.33995281, 4.83256760, -0.16914361},
         -1.24223570,
         0.5187396656},
        {{.l1 = 0, .l2 = 0.05},
         {-0.37837098, 0.11507903, -0.14968094, 1.04870713, -0.14243351},
         -0.34184290,
         0.7421067255},
        {{.l1 = 0.02, .l2 = 0}, {0, 0.02200998, 0, 2.86511264, -0.04216698}, -0.62582984, 0.7015860994},
        {{.l1 = 0.01, .l2 = 0.05},
         {-0.26251560, 0.02826771, -0.06017874, 0.92639672, -0.12069179},
         -0.34831245,
         0.7881384686},
        {{.l1 = 0, .l2 = 0.01, .classWeight = ClassWeight::Balanced},
         {-0.53747079, 0.17972840, -0.23714094, 2.49365904, -0.12646057},
         -0.21504212,
         0.6485389850},
    };
}

struct ManyClasses {
    DesignMatrix x;
    ClassIds y;

    SoftmaxFit fit(const LinearSettings& model, const SolverSettings& solver = {},
                   const SoftmaxModel* start = nullptr) const {
        return fitSoftmax(x, y, model, solver, Random(1), Job(), {.warmStart = start});
    }
};

/// The reference problem, with its negative rows cut in two by the fourth column.
ManyClasses threeClasses(Storage storage = Storage::Floats) {
    const DesignMatrix floats = referenceProblem().x;
    auto [x, ids] = referenceProblem(storage);
    for (std::size_t row = 0; row < ids.size(); ++row)
        ids[row] = ids[row] ? 0 : std::get<DenseRows<float>>(floats.storage).row(row)[3] + row % 7 > 8 ? 1 : 2;
    return {x, {ids, 3}};
}

/// Each class follows one column, through noise.
ManyClasses noisyClasses(std::size_t rows, std::size_t columns, int classes, double noise = 4) {
    const Cells cells = randomCells(rows, columns);
    Random random(3);
    std::vector<std::uint8_t> ids;
    for (std::vector<double> row : cells) {
        for (double& cell : row)
            cell += random.normal(0, noise);
        ids.push_back(std::max_element(row.begin(), row.begin() + classes) - row.begin());
    }
    return {matrixOf(cells, Storage::Bytes), {ids, classes}};
}

std::vector<SolverKind> softmaxSolvers() {
    std::vector<SolverKind> kinds(std::begin(allSolvers), std::end(allSolvers));
    std::erase(kinds, SolverKind::Cd);
    return kinds;
}

} // namespace

class SoftmaxTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void defaultSolverMatchesScikitLearn() {
        for (const Storage storage : allStorages) {
            for (const SoftmaxOptimum& optimum : softmaxOptima()) {
                const SoftmaxFit fit = threeClasses(storage).fit(optimum.model);
                QCOMPARE(fit.termination, Termination::Converged);
                COMPARE_NEAR(fit.objective, optimum.objective, 1e-9);
                COMPARE_NEAR(fit.model[1].intercept, optimum.intercept, 1e-5);
                for (std::size_t j = 0; j < optimum.weights.size(); ++j) {
                    COMPARE_NEAR(fit.model[1].weights[j], optimum.weights[j], 1e-5);
                    QCOMPARE(fit.model[1].weights[j] == 0, optimum.weights[j] == 0);
                }
            }
        }
    }

    void everySolverReachesTheOptimum() {
        for (const Storage storage : {Storage::Bytes, Storage::Sparse})
            for (const SoftmaxOptimum& optimum : softmaxOptima())
                for (const SolverKind kind : softmaxSolvers())
                    COMPARE_NEAR(threeClasses(storage).fit(optimum.model, {.kind = kind}).objective, optimum.objective,
                                 isStochastic(kind) ? 1e-3 : 1e-7);
    }

    void marginsAreThoseOfEachClassAlone() {
        const auto [x, y] = noisyClasses(50, 21, 13);
        const SoftmaxModel model = fitSoftmax(x, y, {.l2 = 0.1}, {}, Random(1), Job()).model;
        const std::vector<Scores> all = margins(model, x, Job());
        for (std::size_t k = 0; k < model.size(); ++k) {
            const Scores alone = margins(model[k], x);
            for (std::size_t row = 0; row < x.rows; ++row)
                COMPARE_NEAR(all[k][row], alone[row], 1e-12);
        }
    }

    void sampledBlocksLeaveTheOptimumAlone() {
        const ManyClasses problem = noisyClasses(4000, 100, 8);
        for (const LinearSettings& model : {LinearSettings{.l2 = 1e-3}, LinearSettings{.l1 = 0.01}}) {
            const SoftmaxFit newton = problem.fit(model);
            QCOMPARE(newton.solver, SolverKind::Newton);
            QCOMPARE(newton.termination, Termination::Converged);
            COMPARE_NEAR(newton.objective, problem.fit(model, {.kind = SolverKind::Lbfgs}).objective, 1e-10);
        }
    }

    void oneSeparatedClassIsSeparation() {
        const Cells cells = randomCells(120, 3);
        std::vector<std::uint8_t> ids;
        for (const auto& row : cells)
            ids.push_back(row[0] + row[1] > 9.5 ? 2 : ids.size() % 2);
        const ManyClasses problem{matrixOf(cells), {ids, 3}};
        for (const SolverKind kind : softmaxSolvers())
            QCOMPARE(problem.fit({}, {.kind = kind, .epochs = 100}).termination, Termination::Separated);
        QCOMPARE(problem.fit({.l2 = 1e-4}).termination, Termination::Converged);
    }

    void separatedGroupsOfClassesAreSeparation() {
        const Cells cells = randomCells(200, 3);
        std::vector<std::uint8_t> ids;
        for (const auto& row : cells)
            ids.push_back(2 * (row[0] + row[1] > 6.5) + ids.size() % 2);
        const ManyClasses problem{matrixOf(cells), {ids, 4}};
        QCOMPARE(problem.fit({}).termination, Termination::Separated);
        QCOMPARE(problem.fit({}, {.kind = SolverKind::Adam}).termination, Termination::Separated);
    }

    void aClassWithNoRowsIsNeverLikely() {
        ManyClasses problem = threeClasses();
        const double optimum = problem.fit({.l2 = 0.05}).objective;
        problem.y = ClassIds({problem.y.data(), problem.y.data() + problem.y.size()}, 4);
        const SoftmaxFit fit = problem.fit({.l2 = 0.05});
        COMPARE_NEAR(fit.objective, optimum, 1e-6);
        QVERIFY(fit.model[3].intercept < -5);
    }

    void aWarmStartSavesEpochs() {
        const SoftmaxFit cold = threeClasses().fit({.l2 = 0.05});
        const SoftmaxFit warm = threeClasses().fit({.l2 = 0.05}, {}, &cold.model);
        COMPARE_NEAR(*warm.history[0].objective, cold.objective, 1e-12);
        QVERIFY(warm.epochs < cold.epochs);
    }

    void threadsChangeNoBit() {
        const ManyClasses problem = noisyClasses(3000, 60, 7);
        for (const SolverKind kind : softmaxSolvers()) {
            const auto weightsWith = [&](int threads) {
                limitThreads(threads);
                return problem.fit({.l2 = 0.01}, {.kind = kind, .epochs = 3}).model[6].weights;
            };
            const std::vector<double> alone = weightsWith(1);
            QVERIFY(alone == weightsWith(QThread::idealThreadCount()));
        }
    }

    void methodsForTwoClassesAreRefused() {
        VERIFY_REFUSED(threeClasses().fit({.firth = true}), "two classes");
        VERIFY_REFUSED(threeClasses().fit({}, {.kind = SolverKind::Cd}), "two classes");
    }
};

CUTPOINT_SUITE(SoftmaxTest)

} // namespace cutpoint::test

#include "softmax_test.moc"
