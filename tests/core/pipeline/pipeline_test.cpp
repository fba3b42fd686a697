#include "core/numeric/parallel.h"
#include "tests/core/pipeline/runs.h"
#include "tests/support/suite.h"
#include "tests/support/tables.h"

#include <QJsonArray>
#include <QTest>

namespace cutpoint::test {

class PipelineTest : public QObject {
    Q_OBJECT

    static Experiment diabetes(const Settings& settings = {}) {
        return with(exampleExperiment(Example::Diabetes), settings);
    }

    static Settings descent(int epochs, const QString& validation = "holdout") {
        return {{"solver.kind", "gd"},
                {"solver.learning_rate", 0.5},
                {"solver.epochs", epochs},
                {"validation.kind", validation}};
    }

    static Settings forest(int trees, const QString& validation = "holdout") {
        return {{"model.kind", "forest"}, {"model.trees", trees}, {"validation.kind", validation}};
    }

private Q_SLOTS:
    void heldOutRowsChangeNoModelAndNoThreshold() {
        for (const QString kind : {"logistic", "svm", "forest"}) {
            Experiment experiment = with(exampleExperiment(Example::Housing), {{"label.above_quantile", 0.75}});
            experiment = with(experiment, {{"model.kind", kind},
                                           {"model.trees", 3},
                                           {"model.calibration", "platt"},
                                           {"validation.shuffle", false},
                                           {"validation.test_fraction", 0.9},
                                           {"threshold.rule", "max-f1"}});
            experiment.recipe.features.columns = {"median_income", "total_bedrooms", "ocean_proximity"};
            const QJsonObject before = reportOf(experiment);
            for (Row row = 3000; row < 4000; ++row)
                experiment.recipe.data.edits[row].cells = {{"median_income", "99"},
                                                           {"total_bedrooms", ""},
                                                           {"ocean_proximity", "MOON"},
                                                           {"median_house_value", "9e9"}};
            const QJsonObject after = reportOf(experiment);
            for (const char* key : {"positive", "train", "threshold"})
                QCOMPARE(after[key], before[key]);
            // The odds ratios have a fit of their own, on all rows.
            for (const QString& key : before["fit"].toObject().keys())
                QVERIFY(key == "odds_ratios" || key == "inference" || after["fit"][key] == before["fit"][key]);
            QVERIFY(after["test"] != before["test"]);
        }
    }

    void oneThreadAndTwoGiveTheSameBits() {
        for (const Settings& settings : {descent(5, "kfold"), forest(3), Settings{{"features.degree", 3}}}) {
            const Experiment experiment = with(exampleExperiment(Example::Housing), settings);
            limitThreads(1);
            const QJsonObject alone = reportOf(experiment);
            limitThreads(2);
            QCOMPARE(reportOf(experiment), alone);
        }
    }

    void watchingChangesNothing() {
        for (const Settings& settings : {descent(8), forest(8)}) {
            RunPtr latest;
            const Observer watcher{.onEpoch = [&](int epoch, const std::function<RunPtr()>& snapshot) {
                latest = snapshot();
                QCOMPARE(latest->history.back()->epoch, epoch);
                QCOMPARE(latest->history.size(), epoch + 1);
            }};
            const QJsonObject watched = reportOf(diabetes(settings), watcher);
            QCOMPARE(watched, reportOf(diabetes(settings)));
            QCOMPARE(latest->state, Run::State::Training);
            QCOMPARE(*latest->test->ranking.rocAuc, valueAt(watched, "test/roc_auc").toDouble());
        }
    }

    void stopKeepsThePartialModelAndNoFolds() {
        Job job;
        const Observer stopper{.onEpoch = [&](int epoch, const auto&) {
            if (epoch == 3)
                job.stop();
        }};
        const RunPtr run = Pipeline().run(diabetes(descent(50, "kfold")).recipe, job, stopper);
        QCOMPARE(run->state, Run::State::Stopped);
        QVERIFY(!run->test && run->folds.empty());
        QCOMPARE(run->train->scores, runOf(Example::Diabetes, descent(3, "kfold"))->train->scores);
    }

    void aCancelledRunLeavesThePipelineUsable() {
        Pipeline pipeline;
        Job job;
        QVERIFY_THROWS_EXCEPTION(
            Cancelled, pipeline.run(diabetes().recipe, job, {.onTable = [&](const TablePtr&) { job.cancel(); }}));
        QCOMPARE(pipeline.run(diabetes().recipe, Job())->test->scores, runOf(Example::Diabetes)->test->scores);
    }

    void keptStagesNeverGoStale() {
        Pipeline pipeline;
        Experiment experiment = diabetes();
        const RunPtr first = pipeline.run(experiment.recipe, Job());
        QCOMPARE(pipeline.run(diabetes({{"model.l2", 0.1}}).recipe, Job())->data, first->data);
        for (const auto& edit : Settings{{"model.l2", 0.1},
                                         {"features.scaling", "min-max"},
                                         {"seed", 5},
                                         {"label.positive", -1},
                                         {"features.degree", 2},
                                         {"model.kind", "baseline"},
                                         {"model.kind", "svm"},
                                         {"validation.kind", "kfold"}}) {
            experiment = with(experiment, {edit});
            const RunPtr run = pipeline.run(experiment.recipe, Job());
            QCOMPARE(run->train->table, first->train->table);
            QCOMPARE(run->test->scores, Pipeline().run(experiment.recipe, Job())->test->scores);
        }
    }

    void aKeptTestFileFollowsTheTrainingFilesSettings() {
        const QByteArray head = "@relation r\n@attribute x numeric\n@attribute y {no,yes}\n@data\n";
        const Experiment counted =
            with({}, {{"data.file", scratchFile("plain.arff", head + "1,no\n2,yes\n3,no\n4,yes\n")},
                      {"validation.data.file", scratchFile("counted.arff", head + "1,no,{3}\n2,yes\n")}});
        Pipeline pipeline;
        QCOMPARE(pipeline.run(counted.recipe, Job())->test->rows.size(), 4U);
        QCOMPARE(pipeline.run(with(counted, {{"data.counts", "none"}}).recipe, Job())->test->rows.size(), 2U);
    }

    void rewindingGivesTheShorterRun() {
        for (const auto settings : {descent, forest})
            for (const QString validation : {"holdout", "kfold"}) {
                const RunPtr whole = runOf(Example::Diabetes, settings(10, validation));
                const RunPtr earlier = rewound(rewound(whole, 1, Job()), 4, Job());
                const RunPtr shorter = runOf(Example::Diabetes, settings(4, validation));
                QCOMPARE(earlier->train->scores, shorter->train->scores);
                QCOMPARE(earlier->test->scores, shorter->test->scores);
                QCOMPARE(whole->history[4]->test->rocAuc, shorter->test->ranking.rocAuc);
                QCOMPARE(rewound(earlier, 10, Job())->test, whole->test);
            }
    }

    void aLongHistoryIsThinnedAndALargeOneSampled() {
        Settings settings = descent(600);
        settings.insert(settings.end(), {{"data.rows", 40'000}, {"solver.tolerance", 0}});
        const RunPtr run = runOf(Example::Moons, settings);
        QVERIFY(run->history.size() <= 103);
        QCOMPARE(run->history.back()->epoch, run->fit->progress().steps);
        QVERIFY(run->history.back()->train.sampled && !run->history.back()->test->sampled);
        COMPARE_NEAR(*run->history.back()->train.loss, *run->train->ranking.logLoss, 0.01);
    }

    void everyFoldReportsItsConvergence() {
        const RunPtr run = runOf(Example::Diabetes, descent(2, "kfold"));
        QVERIFY(std::ranges::none_of(run->folds, [](const Fold& fold) { return fold.fit->progress().converged(); }));
        QVERIFY(run->warnings.back().message.startsWith("Folds 1, 2, 3, 4, 5"));
        const Rows row{run->test->rows[100]};
        COMPARE_NEAR(score(run->fitThatScored(Subset::Test, row[0]), *run->test->table, row, Job()).binary()[0],
                     run->test->scores[100], 1e-6);
    }

    void rulesChooseOnOutOfFoldScores() {
        // From scikit-learn's cross_val_predict on the first 614 rows.
        const QJsonObject json = reportOf(
            diabetes({{"validation.shuffle", false}, {"threshold.rule", "min-recall"}, {"threshold.target", 0.8}}));
        COMPARE_NEAR(json["threshold"].toDouble(), 0.275117135, 2e-4);
        QCOMPARE(valueAt(json, "test/tp").toInt(), 46);
        QVERIFY(json["threshold_note"].toString().contains("precision falls to"));
    }

    void calibrationMendsWeightedProbabilities() {
        const Settings weighted{{"data.balance", 0.05}, {"data.rows", 4000}, {"model.class_weight", "balanced"}};
        for (const QString kind : {"platt", "isotonic"}) {
            Settings calibrated = weighted;
            calibrated.emplace_back("model.calibration", kind);
            const RunPtr run = runOf(Example::Clouds, calibrated);
            QVERIFY(*run->test->ranking.brier < *runOf(Example::Clouds, weighted)->test->ranking.brier / 2);
            QVERIFY(!hasWarning(run->warnings, "weighted-probabilities"));
        }
    }

    void aFarOutlierCostsAForestNothing() {
        Experiment experiment = with(exampleExperiment(Example::Moons), forest(10, "none"));
        experiment.recipe.data.edits[0].cells = {{"x", "1e15"}, {"y", "1e15"}};
        QVERIFY(valueAt(reportOf(experiment), "train/roc_auc").toDouble() > 0.95);
    }

    void columnChoicesReachGeneratedData() {
        const RunPtr run =
            runOf(Example::Moons, {{"data.columns", QJsonObject{{"y", QJsonObject{{"type", "ignore"}}}}}});
        QCOMPARE(run->data->features, QStringList{"x"});
        QCOMPARE(run->test->scores, runOf(Example::Moons, {{"features.columns", QJsonArray{"x"}}})->test->scores);
    }

    void onlyRunsOnTheSameRowsAndLabelsCompare() {
        const RunPtr run = runOf(Example::Moons);
        QVERIFY(comparable(*run, *runOf(Example::Moons, forest(2)), Subset::Test));
        for (const auto& edit : Settings{{"seed", 2}, {"data.seed", 2}, {"label.positive", 0}})
            QVERIFY(!comparable(*run, *runOf(Example::Moons, {edit}), Subset::Test));
        const RunPtr folded = runOf(Example::Moons, {{"validation.kind", "kfold"}});
        const RunPtr unvalidated = runOf(Example::Moons, {{"validation.kind", "none"}});
        QVERIFY(comparable(*folded, *unvalidated, Subset::Train) && !comparable(*folded, *unvalidated, Subset::Test));
    }

    void foldsByTimeCompareOnlyIfTheyTestTheSameRows() {
        const auto inFolds = [](int count) {
            return runOf(Example::Diabetes,
                         {{"validation.time", "age"}, {"validation.kind", "kfold"}, {"validation.folds", count}});
        };
        QVERIFY(comparable(*inFolds(3), *inFolds(3), Subset::Test));
        QCOMPARE(whyNotComparable(*inFolds(3), *inFolds(2), Subset::Test), "other rows");
    }
};

CUTPOINT_SUITE(PipelineTest)

} // namespace cutpoint::test

#include "pipeline_test.moc"
