#include "core/base/text.h"
#include "core/project/lesson.h"
#include "tests/support/suite.h"
#include "tests/support/window_driver.h"
#include "ui/document/trainer.h"
#include "ui/forms/settings_pane.h"
#include "ui/window/metric_readout.h"

namespace cutpoint::test {

class TeachingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void pausingAndSteppingLeaveTheResultAlone() {
        WindowDriver user(input("students.csv"));
        QVERIFY(user.settle());
        user.choose("solver.kind", "Adam");
        QVERIFY(user.settle());
        const std::vector<double> unwatched = user.document.view().run->fit->model->linear()->weights;
        const auto isAt = [&](int epoch) { return user.text("epoch").startsWith(QString("epoch %1/").arg(epoch)); };

        user.choose("speed", "1 a second");
        Pacer& pacer = user.document.trainer().pacer();
        QCOMPARE(pacer.pace(), 1.0);
        pacer.setPace(1e-6); // or a busy machine could reach epoch 1 before the pause
        user.press(Qt::Key_Return, Qt::ControlModifier);
        user.press(Qt::Key_Space);
        VERIFY_SOON(isAt(0));
        QCOMPARE(user.document.activity(), Document::Activity::Paused);
        user.press(Qt::Key_Period);
        VERIFY_SOON(isAt(1));
        user.click("stepForward");
        VERIFY_SOON(isAt(2));
        user.press(Qt::Key_Comma);
        VERIFY_SOON(isAt(1));

        user.choose("speed", "Full speed");
        user.click("play");
        QVERIFY(user.settle());
        QCOMPARE(user.document.view().run->fit->model->linear()->weights, unwatched);
    }

    void theLossCurveRewindsEveryViewAndSpaceReplays() {
        WindowDriver user(input("students.csv"));
        QVERIFY(user.settle());
        const Confusion trained = user.counts();
        QTest::mouseClick(&user.panel("loss").plot(), Qt::LeftButton, {}, user.onPlot("loss", {0.1, 0.5}));
        QVERIFY(user.settle());
        QVERIFY(user.text("status").contains("rewound to epoch 0"));
        QCOMPARE(user.find<MetricReadout>("metric.recall").value(), "100.0%"); // every score is one half
        QVERIFY(!user.window.isWindowModified());

        user.slider().setFocus();
        user.press(Qt::Key_Space);
        VERIFY_SOON(!user.document.view().run->rewoundTo);
        QVERIFY(user.counts() == trained);
    }

    void aMetricShowsItsArithmetic() {
        WindowDriver user(input("students.csv"));
        QVERIFY(user.settle());
        auto& precision = user.find<MetricReadout>("metric.precision");
        QEnterEvent enter({5, 5}, {}, {});
        QApplication::sendEvent(&precision, &enter);
        const Confusion counts = user.counts();
        QCOMPARE(precision.detail(), QString("%1 / (%1 + %2)").arg(counts.tp).arg(counts.fp));
        const Matrix matrix = std::get<Matrix>(user.panel("confusion").plot().shown().overlay().content);
        QVERIFY(matrix.cells[static_cast<int>(Outcome::TruePositive)].lit);
        QVERIFY(matrix.cells[static_cast<int>(Outcome::TrueNegative)].dimmed);
        user.type("threshold.value", "1");
        QCOMPARE(precision.value(), "undefined");
    }

    void paintingOnAnEmptyCanvasTrainsAModel() {
        WindowDriver user;
        user.trigger("example.canvas");
        QVERIFY(user.settle());
        for (const bool positive : {true, false}) {
            for (QAbstractButton* tool : user.panel("boundary").findChildren<QAbstractButton*>())
                if (tool->accessibleName() == (positive ? "Add positive rows" : "Add negative rows"))
                    QTest::mouseClick(tool, Qt::LeftButton);
            for (const double y : {0.3, 0.4, 0.5}) {
                PlotView& plot = user.panel("boundary").plot();
                QTest::mouseClick(&plot, Qt::LeftButton, {},
                                  QPointF(plot.width() * (positive ? 0.7 : 0.4), plot.height() * y).toPoint());
                QVERIFY(user.settle());
            }
        }
        QVERIFY(user.counts() == Confusion({.tp = 3, .tn = 3}));
        QVERIFY(user.save(scratchPath("painted.cutpoint")));
        WindowDriver later(scratchPath("painted.cutpoint"));
        QVERIFY(later.settle());
        QVERIFY(later.counts() == user.counts());
    }

    void racingPinsEachSolver() {
        WindowDriver user(input("students.csv"));
        QVERIFY(user.settle());
        user.trigger("raceSolvers");
        QVERIFY(user.settle());
        QCOMPARE(user.document.view().pins.size(), 6U);
        for (const Pin& pin : user.document.view().pins)
            COMPARE_NEAR(pin.run->fit->progress().objective.value(),
                         user.document.view().run->fit->progress().objective.value(), 5e-3);
        QVERIFY(user.panel("runs").figure()->message.isEmpty());
    }

    void presentingFitsASmallProjector() {
        WindowDriver user({}, {1024, 768});
        QVERIFY(user.settle());
        QCOMPARE(user.window.size(), QSize(1024, 768));
        user.press(Qt::Key_F5);
        QVERIFY(user.settle());
        QVERIFY(!user.window.findChild<SettingsPane*>()->isVisible());
        QCOMPARE(user.window.dashboard().visibleFigures().size(), 4U);
        QVERIFY(user.find("metric.accuracy").font().pixelSize() >= 24);
        QVERIFY(QRect(0, 0, 1024, 768).contains(QRect({}, user.window.minimumSizeHint())));
        user.window.setWindowState({});
        user.window.resize(1024, 768);
        QVERIFY(user.settle());
        user.window.grab();
        for (const char* figure : {"boundary", "loss", "roc"})
            QCOMPARE(user.panel(figure).plot().shown().frame()->plan().textSize, 24);
        user.press(Qt::Key_H);
        QCOMPARE(user.find<MetricReadout>("metric.accuracy").value(), "?");
        user.press(Qt::Key_Escape);
        QVERIFY(user.window.dashboard().states() == usualPanels());
        QCOMPARE(user.find("metric.accuracy").font().pixelSize(), 12);
    }

    void savingWhilePresentingKeepsEveryPanel() {
        const QString path = scratchPath("presented.cutpoint");
        WindowDriver user(input("students.csv"));
        QVERIFY(user.settle());
        user.press(Qt::Key_F5);
        QVERIFY(user.settle());
        QCOMPARE(user.window.dashboard().visibleFigures().size(), 4U);
        QVERIFY(user.save(path));
        user.press(Qt::Key_Escape);
        QVERIFY(loadProject(path).panels == usualPanels());
    }

    void aTableDoesNotInheritTheLessonsPanels() {
        WindowDriver user;
        user.trigger("lesson.01-students");
        QVERIFY(user.settle());
        user.trigger("example.diabetes");
        QVERIFY(user.settle());
        QVERIFY(user.window.dashboard().states() == usualPanels());
    }

    void aLessonCanBeLeftAndReturnedTo() {
        WindowDriver user;
        user.trigger("lesson.02-houses");
        for (int press = 0; press < 4; ++press) // to a step with the slider
            user.press(Qt::Key_PageDown);
        QVERIFY(user.settle());
        const QString scripted = user.text("lessonText");
        QVERIFY(!user.window.isWindowModified());
        user.type("threshold.value", "0.99");
        QVERIFY(user.text("lessonText") != scripted);
        user.click("lessonReturn");
        QVERIFY(user.settle());
        QCOMPARE(user.text("lessonText"), scripted);
    }
};

CUTPOINT_SUITE(TeachingTest)

} // namespace cutpoint::test

#include "teaching_test.moc"
