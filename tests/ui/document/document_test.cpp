#include "core/figures/selection.h"
#include "core/settings/fields.h"
#include "tests/support/form_user.h"
#include "tests/support/suite.h"
#include "ui/document/trainer.h"

#include <QUndoStack>

namespace cutpoint::test {
namespace {

/// A document on the diabetes example.
struct OpenDocument : EagerDocument {
    OpenDocument() {
        open(exampleExperiment(Example::Diabetes));
        waitForTraining(*this);
    }

    void change(const QString& key, const QJsonValue& value) {
        set(key, value);
        waitForTraining(*this);
    }

    /// Starts training, and holds it after a few epochs.
    void trainAndPause(const Experiment& experiment) {
        trainer().pacer().setPaused(true);
        edit(experiment, {});
        for (std::size_t entries = 2; entries < 6; ++entries) {
            trainer().pacer().step();
            waitUntil(
                [&] { return wholeRun()->state == Run::State::Training && wholeRun()->history.size() >= entries; },
                "an epoch");
        }
    }

    std::size_t falsePositives() const { return view().run->test->thresholds.at(cursor().threshold).fp; }
};

} // namespace

class DocumentTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void undoingAnOpeningGoesBackToTheEarlierFile() {
        Document document;
        for (const auto& [path, example] : {std::pair("a", Example::Moons), std::pair("b", Example::Xor)}) {
            const Project project{exampleExperiment(example)};
            document.open(project, {.path = path, .saved = project});
            waitForTraining(document);
        }
        QCOMPARE(document.file()->path, "b");
        document.undoStack()->undo();
        QCOMPARE(document.file()->path, "a");
        QVERIFY(!document.isModified());
        document.undoStack()->redo();
        QCOMPARE(document.file()->path, "b");
    }

    void undoingAnEditDoesNotUndoASave() {
        OpenDocument document;
        document.change("threshold.value", 0.3);
        *document.file() = {.path = "saved", .saved = document.project()};
        QVERIFY(!document.isModified());
        document.undoStack()->undo();
        QCOMPARE(document.file()->path, "saved");
        QVERIFY(document.isModified());
    }

    void settingsWithoutDataAreNoWorkToLose() {
        Document document;
        document.set("features.degree", 2);
        QVERIFY(document.undoStack()->canUndo() && !document.isModified());
    }

    void aFailedOpeningKeepsTheFileUntilItIsMended() {
        OpenDocument document;
        document.open({{{.data = {.file = input("absent.csv")}}}}, {.path = "project"});
        waitForTraining(document);
        QVERIFY(document.problemIsRefusal() && document.file()->path.isEmpty());
        document.retryOpening({{.data = {.file = input("clean.csv")}}});
        waitForTraining(document);
        QCOMPARE(document.file()->path, "project");
    }

    void aSelectedCellFollowsTheThresholdTheModelAndRewinding() {
        OpenDocument document;
        document.apply(selectOutcome(*document.view().run->test, Outcome::FalsePositive, 0.5));
        const auto selected = [&] { return document.cursor().selection->rows.size(); };
        QSet<std::size_t> counts;
        for (const double threshold : {0.5, 1.0, 0.2}) {
            document.apply(SetThreshold{threshold});
            QCOMPARE(selected(), document.falsePositives());
            counts << selected();
        }
        document.change("model.l2", 0.5);
        QCOMPARE(selected(), document.falsePositives());
        counts << selected();
        document.apply(SetThreshold{0.6});
        document.apply(SetThreshold{0.4});
        document.apply(Rewind{0});
        waitUntil([&] { return document.view().run->rewoundTo.has_value(); }, "rewinding");
        QCOMPARE(selected(), document.falsePositives());
        QCOMPARE(counts.size(), 4);
    }

    void trainingScoresDoNotPassForHeldOutOnes() {
        OpenDocument document;
        document.trainAndPause(edited(edited(document.experiment(), "solver.kind", "gd"), "validation.kind", "kfold"));
        QVERIFY(!document.view().run->test && document.outOfDate());
        document.showSubset(Subset::Train);
        QVERIFY(!document.outOfDate());
        document.showSubset(Subset::Test);
        document.trainer().pacer().setPaused(false);
        waitForTraining(document);
        QVERIFY(document.view().run->test && !document.outOfDate());
    }

    void stopAbandonsAFitThatComparesRowsInPairs() {
        OpenDocument document;
        const RunPtr earlier = document.wholeRun();
        document.edit(edited(edited(exampleExperiment(Example::Moons), "data.rows", 500'000), "model.kind", "knn"), {});
        waitUntil([&] { return document.trainer().estimate() > 10; }, "the estimate");
        document.stop();
        QCOMPARE(document.activity(), Document::Activity::Idle);
        QCOMPARE(document.wholeRun(), earlier);
    }

    void stopAbandonsAComparisonOfModels() {
        OpenDocument document;
        const RunPtr earlier = document.wholeRun();
        document.edit(edited(edited(exampleExperiment(Example::Moons), "data.rows", 500'000), "model.kind", "best"),
                      {});
        waitUntil([&] { return document.trainer().stage() == Observer::Stage::Training; }, "the comparison");
        document.stop();
        QCOMPARE(document.activity(), Document::Activity::Idle);
        QCOMPARE(document.wholeRun(), earlier);
    }

    void aStoppedPinIsTheSameWhenItsProjectIsOpenedAgain() {
        for (const char* solver : {"sgd", "minibatch", "adam", "gd"}) {
            OpenDocument document;
            Experiment endless = edited(document.experiment(), "solver.kind", solver);
            endless = edited(edited(endless, "solver.tolerance", 0), "solver.epochs", 9'000'000);
            // The calibration is never reached.
            endless = edited(endless, "model.calibration", "platt");
            document.edit(endless, {});
            waitUntil([&] { return document.wholeRun()->recipe == endless.recipe; }, "a snapshot");
            document.stop();
            waitForTraining(document);
            QCOMPARE(document.wholeRun()->state, Run::State::Stopped);
            document.pin();

            Document later;
            later.open(Project{exampleExperiment(Example::Diabetes), document.project().pins});
            waitForTraining(later);
            QVERIFY2(later.view().pins.at(0).run->test->scores == document.view().pins.at(0).run->test->scores, solver);
        }
    }

    void aPinKeepsItsThresholdAndIsTunedForARule() {
        OpenDocument document;
        document.change("threshold.value", 0.3);
        document.pin();
        document.change("model.l2", 0.5);
        QVERIFY(!document.view().pins.at(0).run->tuning);
        document.change("threshold.rule", "youden");
        QCOMPARE(document.view().pins.at(0).threshold, 0.3);
        QVERIFY(document.view().pins.at(0).run->tuning);

        Document later;
        later.open(document.project());
        waitForTraining(later);
        QCOMPARE(later.view().pins.at(0).threshold, 0.3);
        QVERIFY(later.view().pins.at(0).run->tuning);
    }

    void aDegreeThatNeedsGigabytesIsAskedAboutFirst() {
        Document document;
        Experiment experiment = exampleExperiment(Example::Housing);
        experiment.recipe.features = {.degree = 10, .interactions = true};
        document.open(experiment);
        waitForTraining(document);
        QVERIFY(document.problem() && document.problem()->message().contains("GB"));
        QVERIFY(document.view().table && !document.view().run);
        document.applyRemedy(Remedy(*document.problem()->remedy()));
        QTest::qWait(100);
        QVERIFY(!document.problem() && document.activity() != Document::Activity::Idle);
    }

    void paintedRowsSurviveAChangeOfTheirFile() {
        const QByteArray rows = readFile(input("clean.csv"));
        EagerDocument document;
        document.open(Experiment{{.data = {.file = scratchFile("painted.csv", rows)}}});
        waitForTraining(document);
        const auto paint = [&](const Paint& stroke) {
            document.apply(stroke);
            waitForTraining(document);
        };
        paint({{{60, {.cells = {{"dose", "77"}, {"age", "1"}, {"ill", "1"}}}}}, true});
        paint({{{0, {.erased = true}}}});

        scratchFile("painted.csv", QByteArray(rows).replace("ill\n", "ill\n11,1,0\n") + "22,1,0\n");
        document.reread();
        waitForTraining(document);
        paint({{{61, {.cells = {{"age", "2"}}}}}});
        const Table& table = *document.view().table;
        const Column& dose = table.column("dose");
        QCOMPARE(table.rowCount(), 62U);
        QCOMPARE((QStringList{dose.text(0), dose.text(1), dose.text(60), dose.text(61)}),
                 (QStringList{"11", "6.19", "22", "77"}));
        QCOMPARE(table.column("age").text(60), "2");
    }

    void stepsOfUndoShareThePaintedRows() {
        EagerDocument document;
        document.open(Experiment{{.data = {.file = input("clean.csv")}}});
        waitForTraining(document);
        const auto painted = [&] { return document.experiment().recipe.data.edits; };
        const Paint stroke{{{60, {.cells = {{"dose", "77"}, {"age", "1"}, {"ill", "1"}}}}}, true};
        document.apply(stroke);
        const RowEdits one = painted();
        document.endGesture();
        waitForTraining(document);
        document.apply(stroke);
        const RowEdits two = painted();
        QCOMPARE(two.size(), 2);
        QCOMPARE(&one.first().cells.first(), &two.first().cells.first());
        document.set("model.l2", 0.5);
        const RowEdits same = painted();
        QCOMPARE(&two.first(), &same.first());
    }
};

CUTPOINT_SUITE(DocumentTest)

} // namespace cutpoint::test

#include "document_test.moc"
