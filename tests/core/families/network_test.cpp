#include "core/base/index_range.h"
#include "core/families/network/network_model.h"
#include "core/families/network/network_objective.h"
#include "core/model/json.h"
#include "core/numeric/parallel.h"
#include "tests/core/numeric/matrices.h"
#include "tests/core/pipeline/runs.h"
#include "tests/support/suite.h"

#include <QTest>
#include <QThread>

namespace cutpoint::test {
namespace {

/// Each row's class is that of its largest cell among the first few.
ClassIds largestOf(const Cells& cells, int classes) {
    std::vector<std::uint8_t> ids;
    for (const auto& row : cells)
        ids.push_back(std::max_element(row.begin(), row.begin() + classes) - row.begin());
    return {ids, classes};
}

DesignMatrix scaledMatrix(const Cells& cells, Storage storage = Storage::Floats) {
    DesignMatrix x = matrixOf(cells, storage);
    x.scales.assign(x.columns, 0.1);
    return x;
}

RunPtr networkRun(const Settings& settings) {
    return Pipeline().run(with(with({}, {{"model.kind", "network"}}), settings).recipe, Job());
}

double heldOutAccuracy(const Run& run) {
    std::size_t right = 0;
    for (std::size_t i = 0; i < run.test->scores.size(); ++i)
        right += (run.test->scores[i] >= 0) == run.test->labels[i];
    return static_cast<double>(right) / static_cast<double>(run.test->scores.size());
}

} // namespace

class NetworkTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void gradientMatchesFiniteDifferences() {
        const Cells cells = randomCells(300, 5);
        const DesignMatrix x = scaledMatrix(cells);
        const FeatureReader reader(x);
        const Rows rows = indexRange(x.rows);
        for (const Activation activation :
             {Activation::Relu, Activation::Tanh, Activation::Sigmoid, Activation::Linear}) {
            for (const int classes : {2, 3}) {
                const ClassIds y = largestOf(cells, classes);
                const SoftmaxLoss loss(y, true);
                const Network network = initialNetwork({{5, 16, 3, classes == 2 ? 1U : 3U}, activation}, Random(2));
                const NetworkObjective f(network.shape, reader, loss, rows, {.l2 = 0.1}, [] {});
                Iterate at{.position = Eigen::VectorXf::Map(network.weights.data(), f.l1.size()).cast<double>()};
                f.evaluate(at);
                for (Eigen::Index j = 0; j < at.position.size(); ++j) {
                    Iterate above = at, below = at;
                    above.position[j] += 1e-3;
                    below.position[j] -= 1e-3;
                    f.measure(above);
                    f.measure(below);
                    // Some rows cross the corner of a ReLU within the step.
                    COMPARE_NEAR(at.gradient[j], (above.value - below.value) / 2e-3,
                                 activation == Activation::Relu ? 3e-3 : 1e-4);
                }
            }
        }
    }

    /// A batch of all rows takes the fused path up to 256 rows, and the other above that.
    void aFullBatchStepIsAStepOfGradientDescent() {
        for (const std::size_t rows : {100, 700}) {
            const Cells cells = randomCells(rows, 120, 0.1);
            const auto weightsAfter = [&](SolverKind kind, Storage storage) {
                const NetworkSettings settings{{{120, 20, 4}}, {.l2 = 0.01}, {}, {kind, 0.5, Schedule::Auto, 3, 1000}};
                return fitNetwork(scaledMatrix(cells, storage), largestOf(cells, 4), settings, Random(1), Job())
                    .model->weights;
            };
            const Buffer<float> exact = weightsAfter(SolverKind::Gd, Storage::Floats);
            for (const Storage storage : allStorages) {
                const Buffer<float> batched = weightsAfter(SolverKind::Minibatch, storage);
                for (std::size_t j = 0; j < exact.size(); ++j)
                    COMPARE_NEAR(batched[j], exact[j], 1e-5);
            }
        }
    }

    void withoutHiddenLayersItIsLogisticRegression() {
        const Settings diabetes{{"data.example", "diabetes"}, {"model.l2", 0.01}};
        const RunPtr logistic = Pipeline().run(with({}, diabetes).recipe, Job());
        for (const char* solver : {"lbfgs", "gd", "adam"}) {
            const RunPtr run = networkRun({{"data.example", "diabetes"},
                                           {"model.l2", 0.01},
                                           {"model.layers", QJsonArray()},
                                           {"solver.kind", solver}});
            COMPARE_NEAR(*run->fit->progress().objective, *logistic->fit->progress().objective,
                         solver == QString("adam") ? 1e-3 : 1e-6);
        }
    }

    void untunedItFollowsSpiralsAndStopsEarlyOnATable() {
        QVERIFY(heldOutAccuracy(*networkRun({{"data.example", "spirals"}})) > 0.95);
        const RunPtr early = networkRun({{"data.example", "diabetes"}});
        const RunPtr late = networkRun({{"data.example", "diabetes"}, {"solver.epochs", 400}});
        QCOMPARE(early->fit->progress().termination, Termination::LevelledOff);
        QVERIFY(early->fit->progress().steps < 100);
        QVERIFY(early->history.back()->test->loss < *late->history.back()->test->loss - 0.05);
        QVERIFY(early->fit->family->methods(*early->fit, *early->data).back().contains("stopped early"));
    }

    void layersWithoutABendDrawALine() {
        QVERIFY(heldOutAccuracy(*networkRun({{"data.example", "circles"}, {"model.activation", "linear"}})) < 0.7);
        for (const char* activation : {"relu", "tanh", "sigmoid"})
            QVERIFY(heldOutAccuracy(*networkRun({{"data.example", "circles"}, {"model.activation", activation}})) >
                    0.85);
    }

    void aLassoLeavesExactZeros() {
        for (const char* solver : {"adam", "lbfgs"}) {
            const RunPtr run = networkRun(
                {{"data.example", "diabetes"}, {"model.l1", 0.005}, {"solver.kind", solver}, {"solver.epochs", 100}});
            const MatrixView<const float> first = NetworkModel::of(*run->fit)->network().layer(0);
            std::size_t zeros = 0;
            for (std::size_t input = 0; input + 1 < first.rows; ++input)
                zeros += std::count(first.row(input), first.row(input) + first.columns, 0.0F);
            QVERIFY(zeros > (first.rows - 1) * first.columns / 2);
            QVERIFY(heldOutAccuracy(*run) > 0.7);
        }
    }

    void manyClassesAreLearnedAndSavedWithTheSameBitsOnAnyThreads() {
        const Cells cells = randomCells(2000, 150, 0.5);
        const DesignMatrix x = scaledMatrix(cells, Storage::Bytes);
        const ClassIds y = largestOf(cells, 5);
        const auto modelWith = [&](int threads) {
            limitThreads(threads);
            const NetworkSettings settings{.shape = {{150, 70, 5}}, .solver = {.epochs = 30}};
            return NetworkModel(fitNetwork(x, y, settings, Random(1), Job()), {});
        };
        const QJsonObject saved = modelWith(1).save();
        const ScoreMatrix scores = modelWith(QThread::idealThreadCount()).score(x, Job());
        QVERIFY(NetworkModel::load(saved, {.terms = std::vector<Term>(150)})->score(x, Job()) == scores);
        std::size_t right = 0;
        for (std::size_t row = 0; row < x.rows; ++row)
            right += scores.columns[y[row]][row] > 0;
        QVERIFY(right > 1800);
        QVERIFY_THROWS_EXCEPTION(Damage, NetworkModel::load(saved, {.terms = std::vector<Term>(149)}));
    }

    void badLayersAreRefusedByName() {
        for (const QJsonValue& layers :
             {QJsonValue(QJsonArray{4, 0}), QJsonValue(QJsonArray{2.5}), QJsonValue("wide"), QJsonValue(5000)})
            VERIFY_REFUSED(with({}, {{"model.layers", layers}}), "model.layers");
        VERIFY_REFUSED(networkRun({{"data.example", "moons"}, {"model.layers", QJsonArray{4000, 4000}}}), "narrower");
    }

    void aRateThatIsTooLargeDiverges() {
        const RunPtr run = networkRun(
            {{"data.example", "moons"}, {"solver.kind", "gd"}, {"solver.learning_rate", 1e6}, {"solver.epochs", 30}});
        QCOMPARE(run->fit->progress().termination, Termination::Diverged);
    }
};

CUTPOINT_SUITE(NetworkTest)

} // namespace cutpoint::test

#include "network_test.moc"
