#include "core/project/lesson.h"
#include "tests/support/suite.h"
#include "tests/support/window_driver.h"

#include <QFileInfo>

namespace cutpoint::test {
namespace {

void verifyShown(WindowDriver& user, const Project& scene) {
    QVERIFY(user.settle());
    QVERIFY2(!user.document.problem(), qPrintable(user.messages()));
    const QString text = user.text("lessonText");
    QVERIFY2(!text.contains("…") && !text.contains("undefined"), qPrintable(text));
    QCOMPARE(user.document.view().pins.size(), scene.pins.size());
    const std::vector<FigurePtr> figures = user.window.dashboard().visibleFigures();
    QVERIFY(!figures.empty());
    for (const FigurePtr& figure : figures) {
        QCOMPARE(figure->message, QString());
        QVERIFY2(!figure->note.contains("Not shown"), qPrintable(figure->note));
    }
}

} // namespace

/// Gives each bundled lesson with a clicker. Whether its words are true is checked in tests/core/course.
class LessonsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyStepHasItsFiguresAndWords_data() {
        QTest::addColumn<QString>("path");
        for (const QString& path : bundledLessons())
            QTest::newRow(qPrintable(QFileInfo(path).baseName())) << path;
    }

    void everyStepHasItsFiguresAndWords() {
        QFETCH(QString, path);
        WindowDriver user;
        user.trigger("lesson." + QFileInfo(path).baseName());
        user.press(Qt::Key_F5);
        for (const LessonStep& step : loadLesson(path).steps) {
            verifyShown(user, openingScene(step));
            QVERIFY(user.text("lessonTitle").endsWith(step.title));
            if (step.isQuestion()) {
                user.press(Qt::Key_PageDown);
                verifyShown(user, answerScene(step));
            }
            user.press(Qt::Key_PageDown);
        }
    }
};

CUTPOINT_SUITE(LessonsTest)

} // namespace cutpoint::test

#include "lessons_test.moc"
