#include "core/project/lesson.h"
#include "tests/ui/lessons/classroom.h"
#include "ui/lessons/lesson_editor.h"
#include "ui/lessons/lesson_store.h"

#include <QListWidget>
#include <QRandomGenerator>

namespace cutpoint::test {
namespace {

QString twoSteps(const QString& name) {
    return lessonFile(name, "{'title': 'A', 'settings': {'data': {'example': 'moons'}}}, {'title': 'B'}");
}

QString titlesIn(const QString& path) {
    QString titles;
    for (const LessonStep& step : loadLesson(path).steps)
        titles += step.title;
    return titles;
}

} // namespace

class EditorTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void stepsAreAddedMovedReplacedAndDeleted() {
        const QString path = twoSteps("edited");
        WindowDriver user(path);
        user.trigger("editLesson");
        QVERIFY(user.settle());
        user.type("features.degree", "4");
        user.click("editorAdd");
        writeIn(user, "stepTitle", "C");
        writeIn(user, "stepText", "Degree {features.degree}");
        QVERIFY(user.settle());
        QCOMPARE(user.text("lessonText"), "Degree 4");
        user.click("editorDown");
        clickRow(user.find<QListWidget>("editorSteps"), "1. A");
        QCOMPARE(user.document.experiment().recipe.features.degree, 1);
        user.type("features.degree", "2");
        user.click("editorReplace");
        user.click("editorDelete");
        user.click("editorUndo");
        user.click("lessonForward");
        QCOMPARE(user.find<QLineEdit>("stepTitle").text(), "B");
        user.click("editorDelete");
        user.click("editorClose");

        QCOMPARE(titlesIn(path), "AC");
        QCOMPARE(loadLesson(path).steps[0].scene.experiment.recipe.features.degree, 2);
        QCOMPARE(loadLesson(path).steps[1].scene.experiment.recipe.features.degree, 4);
    }

    void replacingWhileAQuestionIsOpenLeavesItsAnswerAlone() {
        const QString path = lessonFile("asked", "{'settings': {'data': {'example': 'moons'}}},"
                                                 "{'answer': 'a', 'settings': {'features': {'degree': 3}}}");
        WindowDriver user(path);
        user.click("lessonForward");
        user.trigger("editLesson");
        user.type("features.degree", "2");
        user.click("editorReplace");
        user.click("editorClose");
        const LessonStep step = loadLesson(path).steps.at(1);
        QCOMPARE(openingScene(step).experiment.recipe.features.degree, 2);
        QCOMPARE(answerScene(step).experiment.recipe.features.degree, 3);
    }

    void closingTheWindowLosesNothingAndTheMenuFindsIt() {
        moveToHome("closing");
        {
            WindowDriver user(input("clean.csv"));
            QVERIFY(user.settle());
            user.trigger("newLesson");
            writeIn(user, "editorTitle", "R&D <b>");
            writeIn(user, "stepText", "<img src=x> {acuracy}");
            QVERIFY(user.text("stepSlip").contains("“accuracy”"));
            QVERIFY(user.window.close());
        }
        WindowDriver user;
        QVERIFY(user.settle());
        QAction* own = ownLessonsOf(user).at(0);
        QCOMPARE(own->text(), "R&&D <b>\tdraft");
        own->trigger();
        QCOMPARE(user.text("lessonText"), "<img src=x> {acuracy}");
        QCOMPARE(user.find<QLabel>("lessonText").textFormat(), Qt::PlainText);

        const QString draft = ownLessons().at(0).path;
        user.trigger("editLesson");
        user.click("editorRemove");
        QVERIFY(user.answer(QMessageBox::Discard) && !QFileInfo::exists(draft));
    }

    void aFileThatChangedMeanwhileIsNotWrittenOver() {
        const QString path = twoSteps("shared");
        WindowDriver user(path);
        user.trigger("editLesson");
        const QByteArray theirs = readFile(path) + "\n\n";
        writeFile(path, theirs);
        writeIn(user, "stepTitle", "Mine");
        QVERIFY(!user.window.close() && user.answer(QMessageBox::Cancel));
        user.click("editorSaveAs");
        answerFileDialog(scratchPath("mine.cutlesson"));
        QCOMPARE(titlesIn(scratchPath("mine.cutlesson")), "MineB");
        QCOMPARE(readFile(path), theirs);
    }

    void changesAreSavedUnaskedAndAgain() {
        const QString path = twoSteps("unasked");
        WindowDriver user(path);
        user.trigger("editLesson");
        for (const QString title : {"First", "Second"}) {
            writeIn(user, "stepTitle", title);
            VERIFY_SOON(titlesIn(path) == title + 'B');
        }
    }

    void lookingAtAnOldLessonDoesNotRewriteIt() {
        const QByteArray old = readFile(input("saved/format-1.cutlesson"));
        const QString path = scratchFile("old.cutlesson", old);
        WindowDriver user(path);
        user.trigger("editLesson");
        clickRow(user.find<QListWidget>("editorSteps"), "2.");
        user.click("editorClose");
        QCOMPARE(readFile(path), old);
    }

    void whateverIsClickedTheFileHoldsWhatTheEditorShows() {
        const QString path = twoSteps("random");
        WindowDriver user(path);
        user.trigger("editLesson");
        auto& editor = *user.window.findChild<LessonEditor*>();
        const QStringList buttons{"editorAdd",   "editorReplace", "editorPreview", "editorUp",
                                  "editorDown",  "editorDelete",  "editorUndo",    "editorRedo",
                                  "stepWritten", "stepAddGoal",   "goal1.remove",  "stepSolution",
                                  "lessonBack",  "lessonForward", "lessonAnswer",  "lessonReturn"};
        const std::vector<std::function<void(int)>> others{
            [&](int pick) { user.document.set("features.degree", pick + 1); },
            [&](int) { user.trigger("undo"); },
            [&](int) { user.trigger("redo"); },
            [&](int pick) { user.find<QPlainTextEdit>("stepAnswer").setPlainText(QString(pick, 'a')); },
            [&](int pick) { user.find<QListWidget>("editorSteps").setCurrentRow(pick); },
            [&](int pick) {
                user.find<QComboBox>("stepBefore").setCurrentIndex(pick);
                Q_EMIT user.find<QComboBox>("stepBefore").activated(pick);
            }};
        QRandomGenerator random(1);
        for (int action = 0; action < 600; ++action) {
            const qsizetype which = random.bounded(buttons.size() + std::ssize(others));
            if (which >= buttons.size())
                others[which - buttons.size()](random.bounded(3));
            else if (auto* button = user.window.findChild<QAbstractButton*>(buttons[which]);
                     button && button->isVisible())
                button->click();
            QCoreApplication::processEvents();
            QVERIFY(!user.question() || user.answer(QMessageBox::Discard));
            if (action % 20 == 0)
                QVERIFY(editor.save() && loadLesson(path).steps == editor.draft().lesson().steps);
        }
    }

    void aBundledLessonIsEditedAsACopy() {
        moveToHome("copying");
        const QString bundled = bundledLessons().at(0);
        WindowDriver user(bundled);
        user.trigger("editLesson");
        writeIn(user, "editorTitle", "Ours");
        user.click("editorClose");
        const Lesson copy = loadLesson(ownLessons().at(0).path);
        QCOMPARE(copy.title, "Ours");
        QVERIFY(copy.steps == loadLesson(bundled).steps);
    }
};

CUTPOINT_SUITE(EditorTest)

} // namespace cutpoint::test

#include "editor_test.moc"
