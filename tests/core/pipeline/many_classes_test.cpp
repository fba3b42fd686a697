#include "core/io/read_table.h"
#include "core/output/predictions.h"
#include "core/project/live_text.h"
#include "tests/core/pipeline/runs.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QTest>

namespace cutpoint::test {

class ManyClassesTest : public QObject {
    Q_OBJECT

    static Experiment iris(const Settings& settings = {}) {
        return with(with(exampleExperiment(Example::Iris), {{"model.l2", 0.01}, {"validation.kind", "none"}}),
                    settings);
    }

    /// One feature, and a label with each value as often as given.
    static Experiment counted(const QList<std::pair<QByteArray, int>>& values, const Settings& settings = {}) {
        QByteArray csv = "x,y\n";
        Random random(1);
        for (const auto& [value, count] : values)
            for (int copy = 0; copy < count; ++copy)
                csv += QByteArray::number(random.normal()) + ',' + value + '\n';
        return with({{.data = {.file = "counted.csv", .embedded = csv}, .label = {.column = "y"}}}, settings);
    }

    static QJsonValue list(const char* json) { return QJsonDocument::fromJson(json).array(); }

private Q_SLOTS:
    /// The values are those of scikit-learn's multinomial fit.
    void threeWaysToCallARow() {
        const QJsonObject likeliest = reportOf(iris());
        QCOMPARE(likeliest["classes"], list(R"(["setosa", "versicolor", "virginica"])"));
        QCOMPARE(valueAt(likeliest, "train/matrix"), list("[[50, 0, 0], [0, 47, 3], [0, 3, 47]]"));
        COMPARE_NEAR(valueAt(likeliest, "train/log_loss").toDouble(), 0.153265, 3e-4);
        COMPARE_NEAR(valueAt(likeliest, "train/roc_auc").toDouble(), 0.9984, 3e-4);
        QVERIFY(likeliest["threshold"].isNull());

        const QJsonObject focused = reportOf(iris({{"threshold.class", "Versicolor"}, {"threshold.value", 0.2}}));
        QCOMPARE(valueAt(focused, "train/matrix"), list("[[49, 1, 0], [0, 50, 0], [0, 15, 35]]"));
        QCOMPARE(focused["positive"], "species = versicolor");

        const QJsonObject unsure = reportOf(iris({{"threshold.confidence", 0.7}}));
        QCOMPARE(valueAt(unsure, "train/undecided"), 18);
        QCOMPARE(valueAt(unsure, "train/accuracy"), 1);
        QCOMPARE(valueAt(unsure, "train/roc_auc"), 1);
    }

    void lessonsQuoteTheCallsInForce() {
        const RunPtr run = withRule(Pipeline().run(iris().recipe, Job()), {ClassRule::Kind::Threshold, 2});
        QCOMPARE(liveText("{accuracy} {kappa} {positive} {fp} {undecided}", {.run = run}, 0),
                 "33.3% 0.00 species = virginica 100 0");
        QCOMPARE(liveText("{errors} {undecided}", {.run = withRule(run, {ClassRule::Kind::Confidence})}, 0.7),
                 "0.0% 18");
    }

    void aGoalIsForTheClassInFocus() {
        for (const char* kind : {"logistic", "baseline"}) {
            const QJsonObject report = reportOf(iris({{"model.kind", kind},
                                                      {"threshold.class", "virginica"},
                                                      {"threshold.rule", "min-recall"},
                                                      {"threshold.target", 1}}));
            QCOMPARE(valueAt(report, "train/by_class/virginica/recall"), 1);
        }
    }

    void rewindingAndTuningKeepTheRule() {
        const ClassRule rule{ClassRule::Kind::Threshold, 2};
        const RunPtr run = withRule(Pipeline().run(iris().recipe, Job()), rule);
        const RunPtr earlier = rewound(run, 1, Job());
        QVERIFY(earlier->rule() == rule);
        QVERIFY(rewound(withRule(earlier, {}), run->history.size(), Job())->rule() == ClassRule());
        QVERIFY(withTuningScores(run, Job())->tuning->calls->rule() == rule);
    }

    void aGoalSetWhileRewoundIsStillJudgedOnOtherFolds() {
        const Experiment goal =
            iris({{"validation.kind", "kfold"}, {"threshold.class", "virginica"}, {"threshold.rule", "youden"}});
        const RunPtr run = Pipeline().run(goal.recipe, Job());
        const RunPtr earlier = withRuleOf(rewound(run, 1, Job()), goal.decision);
        QCOMPARE(decide(*rewound(earlier, run->history.size(), Job()), goal.decision).expected,
                 decide(*withRuleOf(run, goal.decision), goal.decision).expected.value());
    }

    void aDecisionMustFitTheRun() {
        const RunPtr run = runOf(Example::Iris);
        QVERIFY(!decisionMisfit(*run, {.focus = "setosa", .confidence = 0.5}));
        QVERIFY(decisionMisfit(*run, {.focus = "setosaa"})->message.contains("“setosa”"));
        QVERIFY(decisionMisfit(*runOf(Example::Moons), {.focus = "1"}));
        QVERIFY(!iris({{"threshold.confidence", 0.7}, {"threshold.value", 0.2}}).decision.confidence);
    }

    void calibratedProbabilitiesAddUpToOne() {
        for (const char* calibration : {"platt", "isotonic"}) {
            const RunPtr run = runOf(Example::Iris, {{"model.kind", "bayes"}, {"model.calibration", calibration}});
            for (std::size_t row = 0; row < run->test->rows.size(); ++row) {
                double sum = 0;
                for (const Scores& column : run->test->many->scores.columns)
                    sum += shownScore(run->scale(), column[row]);
                COMPARE_NEAR(sum, 1, 1e-12);
            }
        }
    }

    void classesAreMergedAndLeftOut() {
        const QList<std::pair<QByteArray, int>> values{{"a", 10}, {"b", 20}, {"c", 30}, {"d", 40}, {"e", 5}};
        const auto listed = [&](const char* classes) {
            return reportOf(counted(values, {{"label.classes", list(classes)}, {"validation.kind", "none"}}));
        };
        const QJsonObject three = listed(R"(["d", ["a", "b"], "c"])");
        QCOMPARE(three["classes"], list(R"(["d", "a, b", "c"])"));
        QCOMPARE(valueAt(three, "rows/left_out"), 5);

        const QJsonObject two = listed(R"(["c", "a"])");
        QCOMPARE(two["positive"], "y = a");
        QCOMPARE(valueAt(two, "rows/train"), 40);

        VERIFY_REFUSED(listed(R"(["a", "b", ["c", "A"]])"), "twice");
        VERIFY_REFUSED(reportOf(counted({{"a", 9}, {"b", 9}, {"c", 9}, {"\"a, b\"", 9}},
                                        {{"label.classes", list(R"([["a", "b"], "a, b", "c"])")}})),
                       "same name");
        VERIFY_REFUSED(listed(R"(["a", "b", "z"])"), "never has the value “z”");
        VERIFY_REFUSED(listed(R"(["a"])"), "two or more");
    }

    void valuesThatAreNoClassesAreRefused() {
        VERIFY_REFUSED(reportOf(counted({{"no", 20}, {"yes", 20}, {"yse", 2}})), "“yse”");
        VERIFY_REFUSED(runOf(Example::Diabetes, {{"label.column", "bmi"}}), "label.above");
        VERIFY_REFUSED(runOf(Example::Diabetes, {{"label.column", "age"}}), "measurements");
        VERIFY_REFUSED(
            runOf(Example::Iris,
                  {{"validation.kind", "holdout"}, {"validation.shuffle", false}, {"validation.test_fraction", 0.4}}),
            "“virginica”");

        Experiment tested = counted({{"a", 9}, {"b", 9}, {"c", 9}}, {{"validation.kind", "test-file"}});
        tested.recipe.validation.data = counted({{"a", 3}, {"new", 1}}).recipe.data;
        VERIFY_REFUSED(reportOf(tested), "“new”");
    }

    void aRareClassIsKeptAndNamed() {
        const QJsonObject report =
            reportOf(counted({{"a", 20}, {"b", 20}, {"c", 20}, {"rare", 1}}, {{"validation.kind", "kfold"}}));
        QCOMPARE(report["classes"].toArray().size(), 4);
        QVERIFY(QJsonDocument(report["warnings"].toArray()).toJson().contains("“rare”"));
    }

    void aColumnThatGivesEveryClassAwayIsNamed() {
        const auto warned = [](const Experiment& experiment) {
            return QJsonDocument(reportOf(experiment)["warnings"].toArray()).toJson().contains("leakage");
        };
        const QByteArray coded = "code,y\n" + QByteArray("1,a\n2,b\n3,c\n").repeated(9);
        QVERIFY(warned({{.data = {.file = "coded.csv", .embedded = coded}, .label = {.column = "y"}}}));
        QVERIFY(!warned(iris())); // where a column parts only one class from the others
    }

    void aSavedModelCallsRowsAsTheRunDid() {
        for (const Settings& settings : {Settings{{"threshold.class", "versicolor"}, {"threshold.value", 0.2}},
                                         Settings{{"threshold.confidence", 0.7}, {"model.calibration", "platt"}}}) {
            const Experiment experiment = iris(settings);
            const RunPtr run = withRuleOf(Pipeline().run(experiment.recipe, Job()), experiment.decision);
            const Threshold threshold = thresholdFor(*run, experiment.decision);
            saveModel(modelOf(*run, threshold), scratchPath("iris.cutmodel"));
            const Table fresh =
                predict(loadModel(scratchPath("iris.cutmodel")), experiment.recipe.data, Job()).csv.table;
            writePredictions(*run, threshold, scratchPath("iris.csv"), Job());
            const Table written = readTable({.file = scratchPath("iris.csv")}, Job());

            const QStringList names = run->data->label.classNames();
            ClassConfusion counts(3);
            for (const Row row : fresh.allRows()) {
                const QString decision = fresh.column("decision").text(row);
                QCOMPARE(written.column("decision").text(row), decision);
                QCOMPARE(written.column("score_virginica").value(row), fresh.column("score_virginica").value(row));
                counts.add(names.indexOf(written.column("truth").text(row)),
                           decision.isEmpty() ? 3 : names.indexOf(decision), 1);
            }
            QVERIFY(counts == run->train->matrixAt(threshold));
        }
    }
};

CUTPOINT_SUITE(ManyClassesTest)

} // namespace cutpoint::test

#include "many_classes_test.moc"
