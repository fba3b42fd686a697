#include "core/base/text.h"
#include "core/pipeline/sweep.h"
#include "tests/ui/forms/open_pane.h"

#include <QAbstractButton>
#include <QScrollBar>
#include <QSignalSpy>
#include <QUndoStack>

namespace cutpoint::test {

class SettingsPaneTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void fitsASmallScreenAndFollowsTheTextSize() {
        OpenPane open(Example::Housing);
        control(open.pane, "label.histogram");
        QCoreApplication::processEvents();
        QCOMPARE(open.pane.width(), 280);
        QCOMPARE(open.pane.verticalScrollBar()->maximum(), 0);
        QCOMPARE(open.pane.widget()->width(), 280);
        setScreenTheme({.textSize = 18});
        COMPARE_SOON(open.pane.width(), 420);
    }

    void everyControlIsNamedAndExplained() {
        OpenPane open(Example::Housing);
        for (const QWidget* widget : open.pane.widget()->findChildren<QWidget*>())
            if ((widget->focusPolicy() & Qt::TabFocus) && !widget->isHidden() && !widget->focusProxy() &&
                !widget->inherits("QAbstractItemView"))
                QVERIFY2(!widget->accessibleName().isEmpty() && !widget->toolTip().isEmpty(),
                         qPrintable(widget->objectName()));
    }

    void aSeldomUsedFieldShowsOnceItIsSet() {
        OpenPane open(Example::Diabetes);
        QVERIFY(!open.shows("model.class_weight"));
        open.document.set("model.class_weight", "balanced");
        QVERIFY(open.shows("model.class_weight") && !open.shows("model.calibration"));
    }

    void revealsAFieldOrWhatDecidesIt() {
        OpenPane open(Example::Diabetes);
        QVERIFY(open.pane.reveal("model.calibration"));
        QVERIFY(control(open.pane, "model.calibration").hasFocus());
        QVERIFY(open.pane.reveal("model.l2"));
        QVERIFY(control(open.pane, "model.penalty").hasFocus());
        QVERIFY(!open.pane.reveal("data.encoding"));
    }

    void thePenaltyKeepsItsStrength() {
        OpenPane open(Example::Diabetes);
        chooseIn(open.pane, "model.penalty", "L2");
        typeInto(open.pane, "model.l2", "0,05");
        QCOMPARE(open.run().data->train.rows.size(), 614U);
        QVERIFY(open.note("model.c").endsWith("C = 0.03257"));
        chooseIn(open.pane, "model.penalty", "L1");
        QCOMPARE(penaltyInForce(open.recipe()), (Penalty{0.05, 0}));
        QVERIFY(!open.shows("model.l2"));
        chooseIn(open.pane, "model.penalty", "Both");
        QCOMPARE(penaltyInForce(open.recipe()), (Penalty{0.05, 0.05}));
        chooseIn(open.pane, "model.penalty", "None");
        QCOMPARE(l2Option().in(open.recipe()), 0);
        QVERIFY(!penaltyInForce(open.recipe()).any());
        chooseIn(open.pane, "model.penalty", "Automatic");
        QCOMPARE(open.recipe().model, ModelSettings());
    }

    void theAutomaticPenaltyShowsItsChoice() {
        OpenPane open(Example::Clouds);
        const auto& box = control<QComboBox>(open.pane, "model.penalty");
        open.run();
        QCOMPARE(box.currentText(), "Automatic: none");
        typeInto(open.pane, "data.noise", "0.1");
        const double chosen = Penalty::of(open.run().fit->recipe).l2;
        QVERIFY(chosen > 0 && box.currentText().startsWith("Automatic: L2 = "));
        chooseIn(open.pane, "model.penalty", "L2 (ridge)");
        QCOMPARE(l2Option().in(open.recipe()), chosen);
    }

    void choosesThePenaltyUnlessCancelled() {
        OpenPane open(Example::Diabetes);
        chooseIn(open.pane, "model.penalty", "L2");
        const ChosenPenalty wanted = choosePenalty(open.recipe(), *open.run().data, {});
        auto& button = control<QAbstractButton>(open.pane, "model.choose");
        QTest::mouseClick(&button, Qt::LeftButton);
        QVERIFY(button.text().startsWith("Cancel"));
        QTest::mouseClick(&button, Qt::LeftButton);
        QCOMPARE(button.text(), "Choose for me");
        QCOMPARE(l2Option().in(open.recipe()), 0.01);

        QTest::mouseClick(&button, Qt::LeftButton);
        QCOMPARE(control<QLabel>(open.pane, "model.choice").text(), wanted.explanation);
        QCOMPARE(l2Option().in(open.recipe()), wanted.value);
        typeInto(open.pane, "model.l2", "3");
        QVERIFY(!open.shows("model.choice"));
    }

    void eachModelHasItsOwnFields() {
        OpenPane open(Example::Diabetes);
        chooseIn(open.pane, "model.kind", "Random forest");
        typeInto(open.pane, "model.trees", "7");
        QCOMPARE(open.run().fit->progress().steps, 7);
        QVERIFY(!open.shows("solver.kind") && !open.shows("features.scaling"));
        chooseIn(open.pane, "model.kind", "Score column");
        chooseIn(open.pane, "model.column", "glucose");
        QCOMPARE(open.run().data->features, QStringList{"glucose"});
        QVERIFY(!open.shows("features.columns"));
    }

    void aTestFileIsAskedForFirst() {
        OpenPane open(input("clean.csv"));
        chooseIn(open.pane, "validation.kind", "Test file");
        QTest::keyClick(&shownDialog<QFileDialog>(), Qt::Key_Escape);
        QCOMPARE(open.choice("validation.kind"), "Holdout");
        chooseIn(open.pane, "validation.kind", "Test file");
        answerFileDialog(input("clean.csv.gz"));
        QCOMPARE(open.run().test->rows.size(), open.run().train->rows.size());
        QCOMPARE(open.note("validation.data.name"), "clean.csv.gz");

        QSignalSpy requests(&open.document, &Document::fieldRequested);
        press(open.pane, "data.import");
        press(open.pane, "validation.data.import");
        QCOMPARE(requests, (QList<QVariantList>{{"data.header"}, {"validation.data.header"}}));
    }

    void aTestFilesOwnSpellingCanBeTicked() {
        const QString training = scratchFile("training.csv", "a,y\n1,no\n2,yes\n3,no\n4,yes\n5,yes\n");
        const QString test = scratchFile("test.csv", "a,y\n1,no.\n4,yes.\n5,yes.\n");
        OpenPane open(Experiment{
            {.data = {.file = training}, .validation = {.kind = ValidationKind::TestFile, .data = {.file = test}}}});
        COMPARE_SOON(open.choice("label.positive"), "yes");
        QWidget& popup = dropDown(open.pane, "label.positive");
        clickRow(control<QAbstractItemView>(popup, "list"), "yes.");
        QTest::keyClick(&popup, Qt::Key_Escape);
        QCOMPARE(open.run().data->test->classes.counts()[1], 2U);
    }

    void shapesAndClearsGeneratedData() {
        Experiment painted = exampleExperiment(Example::Moons);
        painted.recipe.data.edits[3].erased = true;
        OpenPane open(painted);
        QCOMPARE(open.note("data.size"), "999 rows × 3 columns");
        QCOMPARE(control<QLineEdit>(open.pane, "data.noise").placeholderText(), "auto (0.2)");
        press(open.pane, "data.edits");
        typeInto(open.pane, "data.rows", "200");
        COMPARE_SOON(open.note("data.size"), "200 rows × 3 columns");
        QVERIFY(!open.shows("data.edits") && !open.shows("data.import"));
    }

    void pinsOfOneNameEachBringBackTheirOwnSettings() {
        OpenPane open(Example::Diabetes);
        for (const int degree : {1, 2}) {
            open.document.set("features.degree", degree);
            waitForTraining(open.document);
            open.document.pin();
            open.document.renamePin(degree - 1, "Mine");
        }
        press(open.pane, "pin.0.restore");
        QCOMPARE(open.recipe().features.degree, 1);
        press(open.pane, "pin.1.restore");
        QCOMPARE(open.recipe().features.degree, 2);
    }

    void renamesAndRemovesPins() {
        OpenPane open(Example::Diabetes);
        open.document.pin();
        open.document.set("model.l2", 1);
        waitForTraining(open.document);
        open.document.pin();
        typeInto(open.pane, "pin.1", "<b>strong");
        press(open.pane, "pin.0.remove");
        QCOMPARE(open.document.view().pins.size(), 1U);
        QCOMPARE(open.document.view().pins[0].name, "<b>strong");
        QCOMPARE(control<QLineEdit>(open.pane, "pin.0").text(), "<b>strong");
        press(open.pane, "pin.0.remove");
        QVERIFY(!open.shows("pin.0"));
    }
};

CUTPOINT_SUITE(SettingsPaneTest)

} // namespace cutpoint::test

#include "settings_pane_test.moc"
