#include "tests/ui/lessons/classroom.h"
#include "ui/window/metric_readout.h"

#include <QSlider>

namespace cutpoint::test {
namespace {

QString bendingLesson() {
    return lessonFile("bending", R"(
        {'text': '{epochs} epochs', 'settings': {'data': {'example': 'moons'}, 'solver': {'kind': 'adam'}},
         'panels': ['boundary', 'confusion']},
        {'text': 'From {accuracy}?', 'answer': 'To {accuracy}.', 'settings': {'features': {'degree': 3}},
         'panels': ['boundary', 'roc'], 'controls': ['features.degree', 'features.scaling', 'solver.kind']},
        {'text': 'Where?', 'answer': 'There.', 'before': false, 'slider': false})");
}

} // namespace

class PresentTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aQuestionKeepsThePictureBeforeItAndHidesTheNumbers() {
        WindowDriver user(bendingLesson());
        user.press(Qt::Key_F5);
        QVERIFY(user.settle());
        const Confusion before = user.counts();
        user.click("presentForward");
        QVERIFY(user.settle());
        QVERIFY(user.counts() == before);
        QCOMPARE(user.panel("confusion").figure()->message, QString());
        QCOMPARE(user.panel("boundary").plot().shown().overlay().caption, QString());
        QCOMPARE(user.panel("boundary").figure()->note, QString());
        QCOMPARE(user.find<MetricReadout>("metric.accuracy").value(), "?");
        QVERIFY(!user.find("status").isVisible() && !user.window.findChild<QWidget*>("control.features.degree"));

        user.click("presentForward");
        QVERIFY(user.settle());
        QVERIFY(user.counts() != before);
        QCOMPARE(user.text("lessonText"), "To " + user.find<MetricReadout>("metric.accuracy").value() + '.');
    }

    void aQuestionAboutRowsLeavesNoPanelEmpty() {
        WindowDriver user(bendingLesson());
        for (int press = 0; press < 3; ++press)
            user.press(Qt::Key_PageDown);
        QVERIFY(user.settle());
        QVERIFY(user.panel("boundary").isVisible() && !user.panel("roc").isVisible() && !user.slider().isVisible());
        user.press(Qt::Key_Right);
        QVERIFY(!user.document.experiment().decision.value);
        user.press(Qt::Key_PageDown);
        QVERIFY(user.settle() && user.panel("roc").isVisible());
        user.trigger("example.xor");
        QVERIFY(user.settle() && user.slider().isVisible());
    }

    void controlsEditTheSettingsAndLeaveTheKeysWorking() {
        WindowDriver user(bendingLesson());
        user.press(Qt::Key_F5);
        user.click("presentForward");
        user.click("presentForward");
        QVERIFY(user.settle());
        user.document.setLongestUnaskedSeconds(0);
        auto& degree = control<QSlider>(user.window, "control.features.degree");
        QCOMPARE(degree.value(), 2);
        QVERIFY(degree.height() > 24);
        QTest::mouseClick(&degree, Qt::LeftButton, {}, {degree.width() - 4, 10});
        QVERIFY(user.settle());
        QCOMPARE(user.document.view().run->recipe.features.degree, 10);
        QTest::mouseClick(user.find("control.features.scaling").findChildren<QAbstractButton*>().at(1), Qt::LeftButton);
        QVERIFY(user.settle());
        QCOMPARE(user.document.view().run->recipe.features.scaling, Scaling::MinMax);
        user.press(Qt::Key_Right);
        QCOMPARE(user.document.experiment().decision.value, 0.51);

        user.click("presentBack");
        QVERIFY(user.text("lessonTitle").contains("1 of 3"));
        user.click("presentExit");
        QVERIFY(!user.window.viewState().presenting() && !user.find("presentHint").isVisible());
    }

    void numbersInTheTextHoldStillDuringAReplay() {
        WindowDriver user(bendingLesson());
        user.press(Qt::Key_F5);
        QVERIFY(user.settle());
        const QString text = user.text("lessonText");
        user.click("presentPlay");
        VERIFY_SOON(user.document.view().run->rewoundTo.has_value());
        QCOMPARE(user.text("lessonText"), text);
        QCOMPARE(user.find<QPushButton>("presentPlay").text(), "Pause");
    }
};

CUTPOINT_SUITE(PresentTest)

} // namespace cutpoint::test

#include "present_test.moc"
