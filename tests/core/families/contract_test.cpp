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
        Random random(7);
        QByteArray csv = "a,b,kind,y\n";
        for (int row = 0; row < rowCount; ++row) {
            const double a = random.normal();
            const double b = random.normal(5, 3);
            const std::uint32_t kind = random.below(3);
            const bool shifted = row >= trainingCount && heldOutShift != 0;
            const bool positive = (a + 0.2 * (b - 5) + 0.5 * kind + random.normal() > 0.8) != shifted;
            csv += QString("%1,%2,%3,%4\n")
                       .arg(a + (shifted ? heldOutShift : 0))
                       .arg(b)
                       .arg(QChar('p' + kind))
                       .arg(positive)
                       .toUtf8();
        }
        return csv;
    }

    /// For the family of the current row of test data.
    static Experiment experiment(const Settings& settings = {}, double heldOutShift = 0) {
        QFETCH_GLOBAL(QString, kind);
        const Experiment base{
            {.data = {.file = "contract.csv", .embedded = table(heldOutShift)}, .label = {.column = "y"}}};
        return with(with(base, {{"model.kind", kind},
                                {"model.column", "a"},
                                {"validation.kind", "holdout"},
                                {"validation.shuffle", false}}),
                    settings);
    }

    static RunPtr train(const Experiment& experiment, const Job& job = {}, const Observer& observer = {}) {
        return Pipeline().run(experiment.recipe, job, observer);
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
        for (const ModelFamily& family : families())
            QTest::newRow(qPrintable(family.id)) << family.id;
    }

    void heldOutRowsChangeNothingLearned() {
        const Settings settings{{"model.calibration", "platt"}};
        const RunPtr plain = withTuningScores(train(experiment(settings)), Job());
        const RunPtr shifted = withTuningScores(train(experiment(settings, 100)), Job());
        QVERIFY(plain->test->labels != shifted->test->labels);
        QCOMPARE(shifted->fit->model->save(), plain->fit->model->save());
        QCOMPARE(shifted->fit->encoder, plain->fit->encoder);
        QCOMPARE(shifted->fit->calibrations, plain->fit->calibrations);
        QCOMPARE(shifted->tuning->scores, plain->tuning->scores);
    }

    void aThresholdIsNotChosenOnRowsThatWereLearned() {
        const RunPtr run = withTuningScores(train(experiment()), Job());
        const LabelledRows& rows = run->data->train;
        const bool inSample = run->tuning->scores == score(*run->fit, *rows.table, rows.rows, Job()).binary();
        QCOMPARE(inSample, run->fit->encoder.terms.empty());
    }

    void savingKeepsEveryBit() {
        const RunPtr run = train(experiment());
        saveModel(modelOf(*run, 0.5), scratchPath("contract.cutmodel"));
        const FitPtr loaded = loadModel(scratchPath("contract.cutmodel")).fit;
        QCOMPARE(score(*loaded, *run->test->table, run->test->rows, Job()).binary(), run->test->scores);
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
        QCOMPARE(whole->history.empty(), whole->fit->family->steps.limitKey.isEmpty());
        if (whole->history.empty())
            return;
        const std::size_t entry = std::min<std::size_t>(2, whole->history.size() - 1);
        const RunPtr earlier = rewound(whole, entry, Job());
        const RunPtr shorter = train({endingAt(whole->fit->recipe, whole->history[entry]->epoch)});
        QCOMPARE(earlier->fit->model->save(), shorter->fit->model->save());
        if (!whole->fit->calibrations.empty())
            return; // rewinding keeps the calibration of the finished model
        QCOMPARE(earlier->test->scores, shorter->test->scores);
        QCOMPARE(earlier->train->scores, shorter->train->scores);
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
