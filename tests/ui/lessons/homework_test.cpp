#include "core/project/homework.h"
#include "tests/ui/lessons/classroom.h"
#include "ui/export/pdf_pages.h"
#include "ui/lessons/handout.h"
#include "ui/lessons/lesson_store.h"
#include "ui/panels/view_state.h"

#include <QDir>
#include <QListWidget>
#include <QProcess>

namespace cutpoint::test {
namespace {

QString recallExercise(const QString& name) {
    return lessonFile(name, R"(
        {'title': '<i>Find</i>', 'text': '<img src=x> & {rows} rows', 'answer': 'Lower it.', 'written': true,
         'settings': {'data': {'example': 'moons'}}, 'panels': ['confusion'],
         'goals': [{'of': 'recall', 'at_least': 0.99}], 'solution': {'threshold': {'value': 0.01}}},
        {'title': 'End'})");
}

bool isDone(WindowDriver& user) {
    return user.settle() && user.text("lessonExercise").endsWith("Done");
}

QString textOfPdf(const QString& path) {
    QProcess reader;
    reader.start("pdftotext", {path, "-"});
    reader.waitForFinished(patience);
    return QString::fromUtf8(reader.readAllStandardOutput());
}

} // namespace

class HomeworkTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aLessonOnAPrivateTableGoesOutAndComesBack() {
        const QByteArray bytes = readFile(input("students.csv"));
        const QString table = scratchFile("private.csv", bytes);
        const QString copy = scratchPath("for students.cutlesson");
        const QString handedIn = scratchPath("handed in.cutlesson");
        moveToHome("teacher");
        {
            WindowDriver teacher(table);
            QVERIFY(teacher.settle());
            teacher.trigger("newLesson");
            teacher.click("editorAdd");
            writeIn(teacher, "stepText", "Miss almost nobody.");
            writeIn(teacher, "stepAnswer", "SECRET");
            teacher.click("stepWritten");
            teacher.click("stepAddGoal");
            writeIn(teacher, "goal1.bound", "99.5");
            teacher.click("stepAddGoal");
            teacher.type("threshold.value", "0.0123");
            teacher.click("stepSolution");
            teacher.trigger("studentCopy");
            press(shownDialog<QDialog>(), "sharingSave");
            saveAt(teacher, copy);
            QVERIFY(teacher.window.close());
        }
        QVERIFY(QFile::remove(table));
        QCOMPARE(readFile(copy).count(bytes.toBase64()), 1);
        for (const QByteArray& secret : {QByteArray("SECRET"), QByteArray("0.0123"), table.toUtf8()})
            QVERIFY2(!readFile(copy).contains(secret), secret);

        moveToHome("student");
        {
            WindowDriver student(copy);
            student.click("lessonForward");
            QVERIFY(!isDone(student) && !student.find("lessonAnswer").isVisible());
            QVERIFY2(student.text("lessonExercise").startsWith("✗ Recall at least 99.5%"),
                     qPrintable(student.text("lessonExercise")));
            student.type("threshold.value", "0.02");
            QVERIFY(isDone(student));
            writeIn(student, "lessonWritten", "<b>Lower</b> it.");
            student.click("lessonWork");
            QTest::keyClicks(&control(student.window, "workStudent"), "A. Student");
            QTest::keyClick(&student.find("workStudent"), Qt::Key_Return);
            saveAt(student, handedIn);
        }

        moveToHome("teacher");
        WindowDriver teacher(handedIn);
        auto& summary = control<QLabel>(shownDialog<QDialog>(), "workSummary");
        VERIFY_SOON(summary.text() == "Exercises done: 1 of 1. Answers written: 1 of 1.");
        QCOMPARE(teacher.text("workWritten2"), "<b>Lower</b> it.");
        teacher.click("workOpen2");
        QVERIFY(isDone(teacher) && teacher.text("lessonTitle").startsWith("A. Student"));
        QCOMPARE(teacher.document.experiment().decision.value, 0.02);
        QVERIFY(teacher.find<QPlainTextEdit>("lessonWritten").isReadOnly());
        teacher.window.activateWindow();
        teacher.type("threshold.value", "0.9");
        QVERIFY(!isDone(teacher));
        teacher.click("lessonReturn");
        QVERIFY(isDone(teacher));
    }

    void workOutlastsOtherStepsTheAnswerAndTheWindow() {
        moveToHome("lasting");
        const QString path = recallExercise("lasting");
        {
            WindowDriver user(path);
            QVERIFY(user.settle());
            user.type("threshold.value", "0.3");
            user.click("lessonAnswer");
            QVERIFY(isDone(user) && user.text("lessonText") == "Lower it.");
            user.click("lessonAnswer");
            QCOMPARE(user.document.experiment().decision.value, 0.3);
            user.click("lessonForward");
            user.type("threshold.value", "0.7");
            user.click("lessonBack");
            writeIn(user, "lessonWritten", "Mine");
            QVERIFY(user.window.close());
        }
        WindowDriver user(path);
        QCOMPARE(user.document.experiment().decision.value, 0.3);
        QCOMPARE(user.find<QPlainTextEdit>("lessonWritten").toPlainText(), "Mine");
        user.trigger("example.xor");
        QVERIFY(user.settle());
        user.window.opener().open(path);
        QCOMPARE(user.document.experiment().recipe.data.example, Example::Moons);
        user.trigger("clearWork");
        QVERIFY(user.answer(QMessageBox::Discard) && !user.document.experiment().decision.value);
        QCOMPARE(user.find<QPlainTextEdit>("lessonWritten").toPlainText(), QString());
    }

    void workThatCannotBeReadIsNeverReplaced() {
        moveToHome("damaged");
        const QString lesson = recallExercise("damaged");
        const QString work = workPathFor(lesson);
        QVERIFY(QFileInfo(work).dir().mkpath("."));
        const QByteArrayList damaged{"{cut short", "[]", R"({"steps": {"text": "Mine"}})"};
        for (const QByteArray& bytes : damaged) {
            writeFile(work, bytes);
            WindowDriver user(lesson);
            QVERIFY(user.settle());
            QVERIFY2(user.messages().contains("is kept as") && user.messages().contains(".unreadable-"),
                     qPrintable(user.messages()));
            writeIn(user, "lessonWritten", "Afresh");
            QVERIFY(user.window.close());
        }
        for (qsizetype index = 0; index < damaged.size(); ++index)
            QCOMPARE(readFile(work + ".unreadable-" + QString::number(index + 1)), damaged[index]);
        QVERIFY(readFile(work).contains("Afresh"));
    }

    void workOfTheWrongShapeIsUnreadable() {
        Lesson lesson =
            loadLesson(lessonFile("shapes", "{'written': true, 'settings': {'data': {'example': 'moons'}}}"));
        const auto restore = [&](QByteArray json) {
            restoreWork(lesson, scratchFile("work.json", json.replace('\'', '"')));
        };
        for (const char* json : {"{'answers': ['Mine']}", "{'steps': 'Mine'}", "{'steps': ['Mine']}",
                                 "{'steps': [{}, {'text': 'Mine'}]}", "{'steps': [{'text': 'Mine'}], 'notes': 'More'}"})
            VERIFY_REFUSED(restore(json), "“steps”");
        QCOMPARE(lesson.steps[0].work.text, "Mine");
        VERIFY_REFUSED(restore("{'steps': [{'text': ['Mine']}]}"), "“text”");
        VERIFY_REFUSED(restore("{'steps': [{'settings': ['Mine']}]}"), "“settings”");
        VERIFY_REFUSED(restore("{'steps': [{'pins': 'Mine'}]}"), "“pins”");
    }

    void oneUnreadableStepLeavesTheOtherWork() {
        moveToHome("partly");
        const QString lesson = lessonFile("partly", R"(
            {'written': true, 'settings': {'data': {'example': 'moons'}}}, {'written': true})");
        const QString work = workPathFor(lesson);
        QVERIFY(QFileInfo(work).dir().mkpath("."));
        QByteArray steps = "{'steps': [{'text': 'One', 'settings': {'model': {'kind': 'unheard of'}}},"
                           "           {'text': 'Two', 'settings': {'threshold': {'value': 0.3}}}]}";
        writeFile(work, steps.replace('\'', '"'));
        for (const bool firstTime : {true, false}) {
            WindowDriver user(lesson);
            QVERIFY(user.settle());
            QCOMPARE(user.messages().contains("is kept as"), firstTime);
            QCOMPARE(user.find<QPlainTextEdit>("lessonWritten").toPlainText(), "One");
            user.click("lessonForward");
            QCOMPARE(user.find<QPlainTextEdit>("lessonWritten").toPlainText(), "Two");
            QCOMPARE(user.document.experiment().decision.value, 0.3);
        }
    }

    void undoTakesTheLessonAndTheWorkBackTogether() {
        moveToHome("undoing");
        WindowDriver user(recallExercise("undone"));
        QVERIFY(user.settle());
        user.type("threshold.value", "0.01");
        user.click("lessonReturn");
        user.click("lessonForward");
        user.trigger("undo");
        QVERIFY(user.text("lessonTitle").contains("1 of 2") && !isDone(user));
        user.trigger("undo");
        user.click("lessonForward");
        user.click("lessonBack");
        QVERIFY(isDone(user));
    }

    void unusedColumnsStayWithTheTeacherUnlessTicked() {
        QByteArray table = "name,x,spare,y\n";
        for (int row = 0; row < 60; ++row)
            table += QString("Person %1,%2,%3,%4\n").arg(row).arg(row % 17).arg(row % 7).arg(row % 2).toUtf8();
        scratchFile("named.csv", table);
        WindowDriver user(
            lessonFile("named", "{'settings': {'data': {'file': 'named.csv'}, 'features': {'columns': ['x']}}}"));
        user.trigger("studentCopy");
        auto& dialog = shownDialog<QDialog>();
        QVERIFY(control<QLabel>(dialog, "sharingSummary").text().endsWith("“x”, “y”."));
        auto& unused = control<QListWidget>(dialog, "sharingColumns");
        QCOMPARE(unused.count(), 2);
        unused.item(1)->setCheckState(Qt::Checked);
        press(dialog, "sharingSave");
        const QString path = scratchPath("unnamed.cutlesson");
        saveAt(user, path);
        const std::vector<EmbeddedFile> files = embeddedFilesOf(loadLesson(path).steps.at(0).scene);
        QVERIFY(files.size() == 1 && files[0].bytes().startsWith("x,spare,y\n0,0,0\n1,1,1\n"));
    }

    void aQuestionHidesItsNumbersFromStudentsToo() {
        const Lesson lesson = loadLesson(lessonFile("guessed", R"(
            {'settings': {'data': {'example': 'moons'}}, 'panels': ['confusion'], 'answer': 'a', 'before': {}})"));
        const QString path = scratchPath("guessed for students.cutlesson");
        saveLesson(studentCopy(lesson), path);
        WindowDriver user(path);
        QCOMPARE(user.window.viewState().hidden(), ViewState::Hidden::Numbers);
        for (const bool withAnswers : {false, true}) {
            writeHandout(lesson, withAnswers, scratchPath("guessed.pdf"), {});
            QCOMPARE(textOfPdf(scratchPath("guessed.pdf")).contains("wrong"), withAnswers);
        }
    }

    void closingWaitsForAFileThatIsBeingWritten() {
        const QString path = scratchPath("last.pdf");
        WindowDriver user(recallExercise("closed"));
        QVERIFY(user.settle());
        user.trigger("handout");
        answerFileDialog(path);
        QVERIFY(!user.window.close());
        QVERIFY(waitFor([&] { return !user.window.isVisible(); }) && QFileInfo::exists(path));
    }

    void aStudentsCopyNeverReplacesTheLesson() {
        const QString path = recallExercise("original");
        const QByteArray before = readFile(path);
        WindowDriver user(path);
        user.trigger("studentCopy");
        shownDialog<QFileDialog>().setOption(QFileDialog::DontConfirmOverwrite);
        saveAt(user, path);
        QVERIFY2(user.messages().contains("would replace"), qPrintable(user.messages()));
        QCOMPARE(readFile(path), before);
    }

    void theHandoutHasTheWordsAsTypedAndNoAnswer() {
        const QString path = scratchPath("handout.pdf");
        WindowDriver user(recallExercise("printed"));
        user.trigger("handout");
        saveAt(user, path);
        const QString text = textOfPdf(path).simplified();
        for (const char* words :
             {"1. <i>Find</i>", "<img src=x> & 200 rows", "Recall at least 99%", "Confusion", "2. End"})
            QVERIFY2(text.contains(words), qPrintable(text));
        QVERIFY(!text.contains("Lower it"));

        user.trigger("handoutWithAnswers");
        saveAt(user, scratchPath("key.pdf"));
        QVERIFY(textOfPdf(scratchPath("key.pdf")).simplified().contains("Answer to 1 Lower it."));
    }

    void aStepTooLongForOnePageIsPrintedWhole() {
        QStringList lines;
        for (int number = 1; number <= 90; ++number)
            lines << QString("Line %1.").arg(number);
        const QByteArray step = "{'text': '" + lines.join("\\n").toUtf8() +
                                "', 'settings': {'data': {'example': 'moons'}}, 'panels': ['confusion']}";
        writeHandout(loadLesson(lessonFile("long", step)), false, scratchPath("long.pdf"), {});
        const QString text = textOfPdf(scratchPath("long.pdf"));
        for (const QString& words : lines + QStringList{"True positive"})
            QVERIFY2(text.count(words) == 1, qPrintable(words));
    }

    void aPageBreakRepeatsNoLineOfAListOrATable() {
        QStringList words;
        const auto lines = [&](int count) {
            for (int line = 0; line < count; ++line)
                words << QString("w%1w").arg(words.size());
            return words.last(count).join("<br>");
        };
        QString list = "<ul>";
        QString table = "<table><thead><tr><th>Upper<br>Lower</th><th>Other</th></tr></thead>";
        for (int item = 0; item < 60; ++item) {
            list += "<li>" + lines(1 + item % 7) + "</li>";
            table += "<tr><td>" + lines(1) + "</td>";
            table += "<td>" + lines(1 + item % 7) + "</td></tr>";
        }
        writeFile(scratchPath("broken.pdf"), [&](QIODevice& file) {
            PdfPages pages(file, {});
            pages.addText(list + "</ul>", {});
            pages.addText(table + "</table>", {});
        });
        const QString text = textOfPdf(scratchPath("broken.pdf"));
        words.removeIf([&](const QString& word) { return text.count(word) == 1; });
        QCOMPARE(words.join(' '), QString());
        QVERIFY(text.count("Other") > 1 && text.count("Lower") == text.count("Other")); // on each page of the table
    }

    void handedInWorkPrintsWithItsVerdicts() {
        const Lesson work = loadLesson(input("saved/format-2-handed-in.cutlesson"));
        writeHandout(work, false, scratchPath("work.pdf"), {});
        const QString text = textOfPdf(scratchPath("work.pdf")).simplified();
        for (const QString& words : {work.student, work.steps.at(2).work.text, QString("Done")})
            QVERIFY2(text.contains(words), qPrintable(text));
    }
};

CUTPOINT_SUITE(HomeworkTest)

} // namespace cutpoint::test

#include "homework_test.moc"
