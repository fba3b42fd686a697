#include "tests/ui/forms/open_pane.h"
#include "ui/forms/number_box.h"

#include <QDialog>
#include <QJsonArray>
#include <QPushButton>
#include <QSlider>
#include <QSpinBox>
#include <QUndoStack>

namespace cutpoint::test {

class FieldEditorTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void readsNumbersAsPeopleTypeThem() {
        QCOMPARE(typedNumber("0,35"), 0.35);
        QCOMPARE(typedNumber("0,001"), 0.001);
        QCOMPARE(typedNumber(" 265,000 "), 265000.0);
        QCOMPARE(typedNumber("1 234,5"), 1234.5);
        QCOMPARE(typedNumber("−1e-3"), -0.001);
        for (const char* text : {"", "abc", "1,2,3", "1 2", "nan", "inf"})
            QVERIFY2(!typedNumber(text), text);

        const QLocale before;
        QLocale::setDefault(QLocale(QLocale::German));
        const std::optional<double> german = typedNumber("2,125");
        QLocale::setDefault(before);
        QCOMPARE(german, 2.125);
    }

    void aShareIsTypedEitherWay() {
        OpenPane open(Example::Diabetes);
        for (const auto& [text, share] : {std::pair("30", 0.3), {"0,25", 0.25}, {"33.3%", 0.333}}) {
            typeInto(open.pane, "validation.test_fraction", text);
            QVERIFY(open.recipe().validation.testFraction == share);
        }
        QCOMPARE(control<QLineEdit>(open.pane, "validation.test_fraction").text(), "33.3%");
    }

    void aBadNumberIsExplainedAndChangesNothing() {
        OpenPane open(Example::Diabetes);
        typeInto(open.pane, "validation.test_fraction", "150");
        QCOMPARE(refusalIn(open.pane), "“150” was not used. Type a number from 0.1% to 99.9%.");
        typeInto(open.pane, "solver.epochs", "2.5");
        typeInto(open.pane, "solver.epochs", "7", Qt::Key_Escape);
        QVERIFY(!open.document.undoStack()->canUndo());
        QCOMPARE(control<QLineEdit>(open.pane, "validation.test_fraction").text(), "20%");
        QCOMPARE(control<QLineEdit>(open.pane, "solver.epochs").text(), "");
    }

    void aListIsTakenWholeOrRefused() {
        OpenPane open(Example::Moons);
        open.document.set("model.kind", "network");
        const auto layersAfter = [&](const QString& text) {
            typeInto(open.pane, "model.layers", text);
            return field("model.layers").get(open.document.experiment());
        };
        QCOMPARE(layersAfter("4,3 2"), QJsonValue(QJsonArray{4, 3, 2}));
        QCOMPARE(layersAfter("5, x"), QJsonValue(QJsonArray{4, 3, 2}));
        QVERIFY(refusalIn(open.pane).contains("“x”"));
        QCOMPARE(control<QLineEdit>(open.pane, "model.layers").text(), "4, 3, 2");
        QCOMPARE(layersAfter("none"), QJsonValue(QJsonArray()));
        QCOMPARE(layersAfter("auto"), QJsonValue());
    }

    void aCountIsTakenWholeOrRefused() {
        OpenPane open(Example::Moons);
        const auto& degree = control<QSpinBox>(open.pane, "features.degree");
        typeInto(open.pane, "features.degree", "3");
        for (const Qt::Key last : {Qt::Key_Return, Qt::Key_Tab})
            for (const QString text : {"12", "0", "-2", "2.5", "two"}) {
                typeInto(open.pane, "features.degree", text, last);
                QCOMPARE(refusalIn(open.pane), "“" + text + "” was not used. Type a whole number from 1 to 10.");
                QCOMPARE(open.recipe().features.degree, 3);
                QCOMPARE(degree.text(), "3");
            }
        typeInto(open.pane, "features.degree", "4", Qt::Key_Escape);
        QCOMPARE(degree.text(), "3");
        typeInto(open.pane, "data.rows", "1,500");
        QCOMPARE(open.recipe().data.rows, 1500);
        QCOMPARE(refusalIn(open.pane), "");
    }

    void aSpinBoxReadsItsUnitAndItsSpecialText() {
        QWidget form;
        auto* box = new IntegerSpinBox;
        box->setParent(&form);
        box->setObjectName("box");
        box->setRange(-1, 2400);
        box->setSuffix(" dpi");
        box->setSpecialValueText("Automatic");
        form.show();
        typeInto(form, "box", "1,200");
        QCOMPARE(box->text(), "1200 dpi");
        typeInto(form, "box", "3000");
        QCOMPARE(refusalIn(form), "“3000” was not used. Type a whole number from 0 to 2400.");
        QCOMPARE(box->value(), 1200);
        typeInto(form, "box", "");
        QCOMPARE(box->text(), "Automatic");
    }

    void aRefusedNumberKeepsItsDialogOpen() {
        QDialog dialog;
        auto* box = new IntegerSpinBox;
        box->setParent(&dialog);
        box->setObjectName("box");
        connect(new QPushButton(&dialog), &QPushButton::clicked, &dialog, &QDialog::accept);
        dialog.show();
        typeInto(dialog, "box", "300");
        QVERIFY(dialog.isVisible());
        typeInto(dialog, "box", "30");
        QVERIFY(!dialog.isVisible());
        QCOMPARE(box->value(), 30);
    }

    void anEmptyBoxHintsAtTheValueInUse() {
        OpenPane open(Example::Diabetes);
        typeInto(open.pane, "solver.epochs", "3");
        QCOMPARE(open.run().fit->progress().stepLimit, 3);
        typeInto(open.pane, "solver.epochs", "");
        const int limit = open.run().fit->progress().stepLimit;
        QVERIFY(limit > 3);
        QCOMPARE(control<QLineEdit>(open.pane, "solver.epochs").placeholderText(), QString("auto (%1)").arg(limit));
    }

    void typingSurvivesOtherChanges() {
        OpenPane open(Example::Diabetes);
        typeInto(open.pane, "solver.epochs", "12", Qt::Key_End);
        open.document.set("solver.epochs", 40);
        waitForTraining(open.document);
        auto& box = control<QLineEdit>(open.pane, "solver.epochs");
        QCOMPARE(box.text(), "12");
        QTest::keyClick(&box, Qt::Key_Return, Qt::ControlModifier);
        QCOMPARE(open.recipe().solver.epochs, 12);
        open.document.undoStack()->undo();
        QCOMPARE(box.text(), "40");
    }

    void theWheelChangesOnlyTheFocusedField() {
        OpenPane open(Example::Digits);
        const auto turn = [&](const QString& key) {
            QWheelEvent wheel({5, 5}, {5, 5}, {}, {0, key == "features.degree" ? 120 : -120}, {}, {}, Qt::NoScrollPhase,
                              false);
            QApplication::sendEvent(&control(open.pane, key), &wheel);
        };
        for (const char* key : {"features.degree", "model.kind", "model.penalty", "model.l2.slider"})
            turn(key);
        QVERIFY(!open.document.undoStack()->canUndo());
        control(open.pane, "model.kind").setFocus();
        turn("model.kind");
        QCOMPARE(open.recipe().model.kind, "svm");
    }

    void aSliderDragIsOneStepOfUndo() {
        OpenPane open(Example::Diabetes);
        open.document.set("model.l2", 0.01);
        auto& slider = control<QSlider>(open.pane, "model.l2.slider");
        const QPoint handle = slider.rect().center();
        QTest::mousePress(&slider, Qt::LeftButton, {}, handle);
        for (const int step : {20, 40, 400})
            QTest::mouseMove(&slider, handle + QPoint(step, 0));
        QTest::mouseRelease(&slider, Qt::LeftButton, {}, handle + QPoint(400, 0));
        QCOMPARE(l2Option().in(open.recipe()), 10.0);
        QCOMPARE(control<QLineEdit>(open.pane, "model.l2").text(), "10");
        open.document.undoStack()->undo();
        QCOMPARE(l2Option().in(open.recipe()), 0.01);
    }

    void anSvmHasSlidersForCAndGamma() {
        OpenPane open(edited(edited(exampleExperiment(Example::Moons), "model.kind", "svm"), "model.kernel", "rbf"));
        QVERIFY(open.shows("model.c.slider") && open.shows("model.gamma.slider") && !open.shows("model.l2"));
        const std::size_t vectors = open.run().fit->model->heldRows().size();
        control<QSlider>(open.pane, "model.c.slider").triggerAction(QSlider::SliderPageStepSub);
        QCOMPARE(cOption().in(open.recipe()), 0.1);
        QVERIFY(open.run().fit->model->heldRows().size() > vectors);
        open.document.set("model.kernel", "linear");
        QVERIFY(open.shows("model.c.slider") && !open.shows("model.l2"));
        QCOMPARE(open.choice("model.penalty"), "L2 (ridge)");
    }

    void offersOnlySolversThatWork() {
        OpenPane open(Example::Diabetes);
        chooseIn(open.pane, "solver.kind", "SAGA");
        QCOMPARE(open.run().fit->progress().solver->kind, SolverKind::Saga);
        QVERIFY(open.shows("solver.learning_rate") && !open.shows("solver.batch_size"));
        chooseIn(open.pane, "model.kind", "SVM");
        QCOMPARE(open.choice("solver.kind"), "Automatic");
        QCOMPARE(control<QComboBox>(open.pane, "solver.kind").findText("SAGA"), -1);
    }
};

CUTPOINT_SUITE(FieldEditorTest)

} // namespace cutpoint::test

#include "field_editor_test.moc"
