// What every family must do, whatever it is. A new family is tested here by being in the list.

#include "core/families/list.h"
#include "core/numeric/parallel.h"
#include "core/output/model_file.h"
#include "core/output/report_methods.h"
#include "tests/core/pipeline/runs.h"
#include "tests/support/suite.h"

#include <QTest>

#include <thread>

namespace cutpoint::test {

class ContractTest : public QObject {
    Q_OBJECT

    static constexpr int rowCount = 250;
    static constexpr int trainingCount = 200;

    /// Two numbers and a category, with a noisy label. `heldOutShift` changes only the rows that are held out.
    static QByteArray table(double heldOutShift = 0) {
        QFETCH_GLOBAL(int, classes);
        Random random(7);
        QByteArray csv = "a,b,kind,y\n";
        for (int row = 0; row < rowCount; ++row) {
            const double a = random.normal();
            const double b = random.normal(5, 3);
            const std::uint32_t kind = random.below(3);
            const bool shifted = row >= trainingCount && heldOutShift != 0;
            const double level = a + 0.2 * (b - 5) + 0.5 * kind + random.normal();
            const int id = ((level > 0.8) + (classes > 2 && level > -0.3) + shifted) % classes;
            csv += QString("%1,%2,%3,%4\n")
                       .arg(a + (shifted ? heldOutShift : 0))
                       .arg(b)
                       .arg(QChar('p' + kind))
                       .arg(id)
                       .toUtf8();
        }
        return csv;
    }

    /// For the family of the current row of test data.
    static Experiment experiment(const Settings& settings = {}, double heldOutShift = 0) {
        QFETCH_GLOBAL(QString, kind);
        QFETCH_GLOBAL(QJsonValue, kernel);
        const Experiment base{
            {.data = {.file = "contract.csv", .embedded = table(heldOutShift)}, .label = {.column = "y"}}};
        return with(with(base, {{"model.kind", kind},
                                {"model.kernel", kernel},
                                {"model.column", "a"},
                                {"validation.kind", "holdout"},
                                {"validation.shuffle", false}}),
                    settings);
    }

    static RunPtr train(const Experiment& experiment, const Job& job = {}, const Observer& observer = {}) {
        return Pipeline().run(experiment.recipe, job, observer);
    }

    static ScoreMatrix scoresOf(const ScoredRowsPtr& rows) {
        return rows->many ? rows->many->scores : ScoreMatrix(rows->scores);
    }

    /// A value other than the present one, or null for a setting that has no obvious one.
    static QJsonValue otherValue(const Field& spec, const Experiment& experiment) {
        const QJsonValue present = spec.value(experiment);
        if (spec.type == Field::Type::Flag)
            return !present.toBool();
        if (spec.type == Field::Type::Choice)
            return (present == spec.choices.back().name ? spec.choices.front() : spec.choices.back()).name;
        if (spec.type >= Field::Type::Text)
            return {};
        return std::clamp(spec.type == Field::Type::Integer ? 3 : 0.3, spec.minimum, spec.maximum);
    }

private Q_SLOTS:
    void initTestCase_data() {
        QTest::addColumn<QString>("kind");
        QTest::addColumn<int>("classes");
        QTest::addColumn<QJsonValue>("kernel");
        for (const ModelFamily& family : families()) {
            QTest::newRow(qPrintable(family.id)) << family.id << 2 << QJsonValue();
            if (family.takesManyClasses)
                QTest::newRow(qPrintable(family.id + "-3")) << family.id << 3 << QJsonValue();
        }
        QTest::newRow("svm-polynomial") << "svm" << 2 << QJsonValue("polynomial");
        QTest::newRow("svm-rbf-3") << "svm" << 3 << QJsonValue("rbf");
    }

    void aClassThatAFoldLacksStillHasScores() {
        Experiment rare = experiment({{"validation.kind", "kfold"}, {"validation.folds", 2}});
        rare.recipe.data.embedded = table() + "0.1,5,p,7\n";
        rare.recipe.label.classes = {{"0"}, {"1"}, {"7"}};
        if (!familyOf(rare.recipe).takesManyClasses) {
            VERIFY_REFUSED(train(rare), "takes only two");
            return;
        }
        const ScoreMatrix scores = scoresOf(train(rare)->test);
        QCOMPARE(scores.classCount(), 3);
        for (const Scores& column : scores.columns)
            QVERIFY(std::ranges::all_of(column, [](double score) { return std::isfinite(score); }));
    }

    void heldOutRowsChangeNothingLearned() {
        const Settings settings{{"model.calibration", "platt"}};
        const RunPtr plain = withTuningScores(train(experiment(settings)), Job());
        const RunPtr shifted = withTuningScores(train(experiment(settings, 100)), Job());
        QVERIFY(plain->test->labels != shifted->test->labels);
        QCOMPARE(shifted->fit->model->save(), plain->fit->model->save());
        QCOMPARE(shifted->fit->encoder, plain->fit->encoder);
        QCOMPARE(shifted->fit->calibrations, plain->fit->calibrations);
        QCOMPARE(scoresOf(shifted->tuning), scoresOf(plain->tuning));
    }

    void aFoldsRowsChangeNothingThatItsModelLearned() {
        Experiment folded = experiment({{"validation.kind", "kfold"}, {"validation.folds", 2}});
        const Fold plain = train(folded)->folds.back();
        for (const Row row : RowSpan(plain.test->rows).first(10))
            folded.recipe.data.edits[row].cells = {{"a", "50"}, {"b", ""}, {"kind", "new"}};
        const Fold changed = train(folded)->folds.back();
        QCOMPARE(changed.test->rows, plain.test->rows);
        QCOMPARE(changed.test->table->column("a").value(changed.test->rows.front()), 50);
        QCOMPARE(changed.fit->model->save(), plain.fit->model->save());
        QCOMPARE(changed.fit->encoder, plain.fit->encoder);
        QCOMPARE(changed.fit->defaultThreshold(), plain.fit->defaultThreshold());
    }

    void aThresholdIsNotChosenOnRowsThatWereLearned() {
        const RunPtr run = withTuningScores(train(experiment()), Job());
        const LabelledRows& rows = run->data->train;
        const bool inSample = scoresOf(run->tuning) == score(*run->fit, *rows.table, rows.rows, Job());
        QCOMPARE(inSample, run->fit->encoder.terms.empty());
        QCOMPARE(run->fit->model->outOfSampleScores() != nullptr, run->fit->family->outOfBag);
    }

    void savingKeepsEveryBit() {
        const RunPtr run = train(experiment());
        saveModel(modelOf(*run, 0.5), scratchPath("contract.cutmodel"));
        const FitPtr loaded = loadModel(scratchPath("contract.cutmodel")).fit;
        QCOMPARE(score(*loaded, *run->test->table, run->test->rows, Job()), scoresOf(run->test));
        QCOMPARE(loaded->scale, run->scale());
    }

    void oneThreadEqualsTwo() {
        const Experiment folded = experiment({{"validation.kind", "kfold"}, {"validation.folds", 2}});
        limitThreads(1);
        const QJsonObject alone = reportOf(folded);
        limitThreads(2);
        const QJsonObject shared = reportOf(folded);
        limitThreads(static_cast<int>(std::thread::hardware_concurrency()));
        QCOMPARE(shared, alone);
    }

    void stopKeepsTheModelSoFar() {
        const RunPtr whole = train(experiment());
        Job job;
        int reached = 0;
        const RunPtr stopped = train(experiment(), job, {.onEpoch = [&](int step, const auto& snapshot) {
                                         if (step > 0 && !job.stopped()) {
                                             reached = snapshot()->fit->progress().steps;
                                             job.stop();
                                         }
                                     }});
        QCOMPARE(stopped->test->scores.size(), rowCount - trainingCount);
        QCOMPARE(stopped->fit->progress().steps, reached);
        QCOMPARE(stopped->state == Run::State::Stopped, reached < whole->fit->progress().steps);
    }

    void aStoppedRunHasItsModelsOwnScores() {
        Job job;
        const RunPtr stopped = train(experiment(), job, {.onEpoch = [&](int step, const auto& snapshot) {
                                         if (step % 3 == 1)
                                             snapshot();
                                         if (step == 5)
                                             job.stop();
                                     }});
        const ScoredRows& test = *stopped->test;
        const ScoreMatrix own = score(*stopped->fit, *test.table, test.rows, Job());
        QCOMPARE(scoresOf(stopped->test), own);
        if (stopped->history.empty())
            return;
        const Epoch& last = *stopped->history.back();
        QCOMPARE(last.epoch, stopped->fit->progress().steps);
        COMPARE_NEAR(last.test->rocAuc.value(), test.rocAuc().value(), 1e-12);
    }

    void cancellingThrows() {
        Job job;
        const auto cancelAtTraining = [&](Observer::Stage stage) {
            if (stage == Observer::Stage::Training)
                job.cancel();
        };
        QVERIFY_THROWS_EXCEPTION(Cancelled, train(experiment({{"validation.kind", "kfold"}}), job, {cancelAtTraining}));
    }

    void rewindingEqualsTheShorterRun() {
        const RunPtr whole = train(experiment());
        const QString& limit = whole->fit->family->steps.limitKey;
        QCOMPARE(whole->history.empty(), limit.isEmpty() || !field(limit).applies({whole->fit->recipe}));
        if (whole->history.empty())
            return;
        const std::size_t entry = std::min<std::size_t>(2, whole->history.size() - 1);
        const RunPtr earlier = rewound(whole, entry, Job());
        const RunPtr shorter = train({endingAt(whole->fit->recipe, whole->history[entry]->epoch)});
        QCOMPARE(earlier->fit->model->save(), shorter->fit->model->save());
        if (!whole->fit->calibrations.empty())
            return; // rewinding keeps the calibration of the finished model
        QCOMPARE(scoresOf(earlier->test), scoresOf(shorter->test));
        QCOMPARE(scoresOf(earlier->train), scoresOf(shorter->train));
    }

    void aHiddenSettingChangesNothing_data() {
        QTest::addColumn<QString>("validation");
        QTest::newRow("holdout") << "holdout";
        QTest::newRow("none") << "none";
    }

    void aHiddenSettingChangesNothing() {
        QFETCH(QString, validation);
        const Experiment shown =
            experiment({{"validation.kind", validation}, {"features.degree", 2}, {"threshold.rule", "youden"}});
        Experiment meddled = shown;
        for (const Field& spec : fields())
            if (const QJsonValue other = otherValue(spec, shown); !spec.applies(shown) && !other.isNull())
                spec.set(meddled, other);
        QVERIFY(meddled != shown);
        QCOMPARE(reportOf(meddled), reportOf(shown));
    }

    void balancedWeightsFavourTheRarerClass() {
        const Experiment rare =
            experiment({{"label.column", "kind"}, {"label.positive", "p"}, {"features.columns", QJsonArray{"a", "b"}}});
        const auto meanScore = [](const RunPtr& run) {
            double sum = 0;
            for (const double raw : run->test->scores)
                sum += shownScore(run->scale(), raw);
            return sum / run->test->scores.size();
        };
        const double gain = meanScore(train(with(rare, {{"model.class_weight", "balanced"}}))) - meanScore(train(rare));
        QCOMPARE(gain > 0, familyOf(rare.recipe).takesClassWeights);
    }

    void itDescribesItself() {
        const RunPtr run = train(experiment());
        const QStringList sentences = run->fit->family->methods(*run->fit, *run->data);
        QVERIFY(!sentences.isEmpty() && !sentences.join(' ').contains('%'));
        QVERIFY(methodsParagraph(*run, {}).contains(sentences.front()));
        PythonCode code;
        const QString estimator = run->fit->family->python(code, *run->fit, *run->data).name;
        QVERIFY(!estimator.isEmpty() && code.script().contains(estimator));
    }
};

CUTPOINT_SUITE(ContractTest)

} // namespace cutpoint::test

#include "contract_test.moc"
