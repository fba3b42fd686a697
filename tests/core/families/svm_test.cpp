#include "core/families/kernel/dual.h"
#include "core/families/kernel/kernel_cache.h"
#include "core/numeric/parallel.h"
#include "tests/core/families/wavy_rows.h"
#include "tests/support/suite.h"

#include <QTest>

#include <thread>

namespace cutpoint::test {

// The expected values are those of scikit-learn's SVC at a tolerance of 1e-7.
class SvmTest : public QObject {
    Q_OBJECT

    static Settings kernel(const QString& name, Settings more = {}) {
        more.insert(more.begin(), {{"model.kind", "svm"}, {"model.kernel", name}});
        return more;
    }

    static void compareWith(const LabelledRows& rows, const Settings& settings, int vectors,
                            const std::vector<double>& margins) {
        const Fit fitted = fitWith(rows, settings);
        QVERIFY(fitted.progress().converged());
        COMPARE_NEAR(static_cast<double>(fitted.model->heldRows().size()), vectors, 2);
        const Scores scores = scoresOn(fitted, rows).binary();
        for (std::size_t row = 0; row < margins.size(); ++row)
            COMPARE_NEAR(scores[row], margins[row], 3e-3 * std::max(1.0, std::abs(margins[row])));
    }

private Q_SLOTS:
    void rbfAgreesWithScikitLearn() {
        compareWith(wavyRows(300, 2), kernel("rbf"), 86, {1.2081, 2.4247, -1.8749, -1.0474, 2.0858});
    }

    void polynomialAgreesWithScikitLearn() {
        compareWith(wavyRows(300, 2), kernel("polynomial"), 60, {1.6183, 11.9174, -2.3932, -1.6226, 5.1897});
    }

    void typedAndBalancedAgreesWithScikitLearn() {
        compareWith(wavyRows(300, 2),
                    kernel("rbf", {{"model.gamma", 2}, {"model.l2", 1.0 / 3000}, {"model.class_weight", "balanced"}}),
                    40, {3.3175, 1.0792, -4.2802, -1.5042, 2.8535});
    }

    void cIsL2InOtherUnits() {
        const LabelledRows rows = wavyRows(256, 2);
        for (const char* name : {"linear", "rbf"}) {
            const Scores byC = scoresOn(fitWith(rows, kernel(name, {{"model.c", 0.125}})), rows).binary();
            QCOMPARE(byC, scoresOn(fitWith(rows, kernel(name, {{"model.l2", 8.0 / 256}})), rows).binary());
            QVERIFY(byC != scoresOn(fitWith(rows, kernel(name)), rows).binary());
        }
    }

    void cAndL2GiveWayToEachOther() {
        Experiment experiment = with({}, kernel("rbf", {{"model.l2", 0.1}, {"model.c", 3}}));
        QVERIFY(!l2Option().in(experiment.recipe));
        QVERIFY(!cOption().in(with(experiment, {{"model.l2", 0.2}}).recipe));
        l2Option().put(experiment.recipe, 0.1);
        experiment.recipe.data.example = Example::Moons;
        VERIFY_REFUSED(validate(experiment), "not both");
    }

    void rowsFarFromTheOriginKeepTheirDistances() {
        compareWith(wavyRows(300, 2, 2000), kernel("rbf", {{"features.scaling", "none"}}), 80,
                    {1.2865, 1.1187, -2.331, -1.0638, 1.6776});
    }

    void workingSetsReachTheSameOptimum() {
        compareWith(wavyRows(3000, 2), kernel("rbf"), 422, {2.3397, 5.4489, -4.6579, -1.3715, 4.6885});
    }

    void eachClassIsFittedAgainstTheRest_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<double>("l2");
        QTest::addColumn<QList<double>>("margins");
        QTest::newRow("rbf") << "rbf" << 1.0 / 300 << QList{-1.7681, 0.789, -0.6306};
        QTest::newRow("linear") << "linear" << 0.01 << QList{-2.6058, -1.0, 1.2273};
    }

    void eachClassIsFittedAgainstTheRest() {
        QFETCH(QString, name);
        QFETCH(double, l2);
        QFETCH(QList<double>, margins);
        const LabelledRows rows = wavyRows(300, 3);
        const Fit fitted = fitWith(rows, kernel(name, {{"model.l2", l2}}));
        const ScoreMatrix scores = scoresOn(fitted, rows);
        for (int id = 0; id < 3; ++id)
            COMPARE_NEAR(scores.columns[id][0], margins[id], 5e-3);
        QCOMPARE(scoresOn(reloaded(fitted), rows), scores);
    }

    void manyLinearModelsRewindTogether() {
        const LabelledRows rows = wavyRows(300, 3);
        const Fit whole = fitWith(rows, kernel("linear"));
        const Fit shorter = fitWith(rows, kernel("linear", {{"solver.epochs", 2}}));
        QVERIFY(whole.progress().converged() && !shorter.progress().converged());
        QCOMPARE(whole.model->atStep(2)->save(), shorter.model->save());
        QCOMPARE(whole.model->linearByClass().size(), 3U);
    }

    void watchingManyModelsChangesNothingAndCanBeCancelled() {
        const Recipe recipe = with(exampleExperiment(Example::Iris), kernel("linear")).recipe;
        std::vector<int> steps;
        const RunPtr watched =
            Pipeline().run(recipe, Job(), {.onEpoch = [&](int step, const auto&) { steps.push_back(step); }});
        QCOMPARE(watched->fit->model->save(), Pipeline().run(recipe, Job())->fit->model->save());
        QCOMPARE(std::ssize(steps), watched->fit->progress().steps + 1);
        Job job;
        const Observer cancelling{.onEpoch = [&](int, const auto&) { job.cancel(); }};
        QVERIFY_THROWS_EXCEPTION(Cancelled, Pipeline().run(recipe, job, cancelling));
    }

    void aClassWithoutRowsHasTheLowestMargin() {
        LabelledRows rows = wavyRows(60, 2);
        rows.classes = {{rows.classes.data(), rows.classes.data() + 60}, 3};
        for (const char* name : {"rbf", "linear"}) {
            const ScoreMatrix scores =
                scoresOn(fitWith(rows, kernel(name, {{"model.class_weight", "balanced"}})), rows);
            QVERIFY2(std::ranges::all_of(scores.columns[2], [](double m) { return m < 0 && std::isfinite(m); }), name);
        }
    }

    void oneThreadEqualsTwo() {
        const LabelledRows rows = wavyRows(3000, 2);
        limitThreads(1);
        const ScoreMatrix alone = scoresOn(fitWith(rows, kernel("rbf")), rows);
        limitThreads(static_cast<int>(std::thread::hardware_concurrency()));
        QCOMPARE(scoresOn(fitWith(rows, kernel("rbf")), rows), alone);
    }

    void aFullCacheChangesNoBit() {
        FloatMatrix points(500, 1);
        for (std::size_t row = 0; row < 500; ++row)
            points.view()(row, 0) = std::sin(static_cast<float>(row));
        const KernelMatrix matrix({}, std::move(points));
        const auto sumsWith = [&](std::size_t bytes) {
            KernelCache cache(matrix, 3, bytes);
            std::vector<double> sums(paddedWidth(500));
            for (const Rows& rows : {Rows{1, 2, 3}, Rows{4, 1, 5}, Rows{2, 5}, Rows{1, 4, 499}})
                cache.addRows(rows, std::vector{1.0, -2.0, 0.5}, sums.data(), Job());
            return sums;
        };
        QCOMPARE(sumsWith(0), sumsWith(1 << 24));
    }

    void stopKeepsAModel() {
        FloatMatrix points(4, 1);
        for (std::size_t row = 0; row < 4; ++row)
            points.view()(row, 0) = static_cast<float>(row);
        Job job;
        job.stop();
        const DualSolution solution = solveDual({{}, std::move(points)}, BinaryLabels{0, 0, 1, 1}, {1, 1}, job);
        QCOMPARE(solution.termination, Termination::Stopped);
        QCOMPARE(solution.intercept, 0);

        const LabelledRows rows = wavyRows(60, 3);
        const Fit stopped = fitWith(rows, kernel("rbf"), job);
        QCOMPARE(stopped.progress().termination, Termination::Stopped);
        QCOMPARE(scoresOn(reloaded(stopped), rows), scoresOn(stopped, rows));
    }

    void whatCannotBeFittedIsRefused() {
        QVERIFY(refusalOf(wavyRows(60, 2, 1e6), kernel("polynomial", {{"features.scaling", "none"}}))
                    .contains("too large"));
        const Settings manyFolds =
            kernel("rbf", {{"data.rows", 200'000}, {"validation.kind", "kfold"}, {"validation.folds", 20}});
        VERIFY_REFUSED(runOf(Example::Moons, manyFolds), "Use the linear kernel");
    }

    void damageIsRefused() {
        const Fit fitted = fitWith(wavyRows(60, 2), kernel("rbf"));
        QCOMPARE(damageWith(fitted, "intercept", 0.5), QString());
        QCOMPARE(damageWith(fitted, "intercept", "a"), "intercept");
        QCOMPARE(damageWith(fitted, "weights", QJsonArray{1, 2}), "vectors");
        QCOMPARE(damageWith(fitted, "kernel", QJsonObject{{"kind", "rbf"}, {"gamma", -1}, {"degree", 3}}), "kernel");
        QVERIFY_THROWS_EXCEPTION(Damage, fitted.family->load({{"one_vs_rest", QJsonArray{1, 2, 3}}}, fitted.encoder));
    }
};

CUTPOINT_SUITE(SvmTest)

} // namespace cutpoint::test

#include "svm_test.moc"
