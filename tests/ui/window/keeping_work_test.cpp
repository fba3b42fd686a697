#include "core/base/files.h"
#include "core/base/home.h"
#include "core/project/lesson.h"
#include "core/settings/fields.h"
#include "tests/support/form_user.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"
#include "tests/support/window_driver.h"
#include "ui/window/preferences.h"

#include <QClipboard>
#include <QDir>
#include <QMessageBox>
#include <QPushButton>
#include <QUndoStack>

#include <filesystem>

#ifdef Q_OS_UNIX
#include <csignal>
#include <sys/resource.h>
#endif

namespace cutpoint::test {
namespace {

QString copyOfInput(const QString& name, const QString& as) {
    return scratchFile(as, readFile(input(name)));
}

QString savedExample(const QString& name, Example example) {
    saveProject({exampleExperiment(example)}, scratchPath(name));
    return scratchPath(name);
}

#ifdef Q_OS_UNIX
/// While this lives no file can grow beyond a size, as on a nearly full disk.
class FileSizeLimit {
public:
    explicit FileSizeLimit(rlim_t bytes) : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
        getrlimit(RLIMIT_FSIZE, &before_);
        const rlimit limit{bytes, before_.rlim_max};
        setrlimit(RLIMIT_FSIZE, &limit);
    }
    ~FileSizeLimit() {
        setrlimit(RLIMIT_FSIZE, &before_);
        static_cast<void>(std::signal(SIGXFSZ, handler_));
    }

private:
    void (*handler_)(int);
    rlimit before_{};
};
#endif

QDir recoveryFolder() {
    return {homeFolder("recovery")};
}

} // namespace

class KeepingWorkTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void undoTakesBackAWholeDragAnEditAPinAndAnOpening() {
        WindowDriver user;
        QVERIFY(user.settle());
        const Confusion first = user.counts();
        QTest::mousePress(&user.slider(), Qt::LeftButton, {}, user.onSlider(0.4));
        for (const double threshold : {0.3, 0.2})
            WindowDriver::dragTo(user.slider(), user.onSlider(threshold));
        QTest::mouseRelease(&user.slider(), Qt::LeftButton);
        user.type("features.degree", "2");
        QVERIFY(user.settle());
        user.press(Qt::Key_P);
        const Project before = user.document.project();
        user.trigger("example.moons");
        QVERIFY(user.answer(QMessageBox::Discard));
        QVERIFY(user.settle());
        QVERIFY(user.document.view().pins.empty());

        user.press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(user.settle());
        QVERIFY(user.document.project() == before);
        QCOMPARE(user.document.view().pins.size(), 1U);
        for (int step = 0; step < 3; ++step)
            user.press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(user.settle());
        QVERIFY(user.counts() == first);
        QVERIFY(!user.find<QAction>("undo").isEnabled());
        user.press(Qt::Key_Z, Qt::ControlModifier | Qt::ShiftModifier);
        COMPARE_NEAR(user.document.cursor().threshold, 0.2, 0.002);
    }

    void aProjectComesBackWhole() {
        const QString path = scratchPath("проект.cutpoint");
        WindowDriver user(copyOfInput("students.csv", "学生.csv"));
        QVERIFY(user.settle());
        user.trigger("comparePenalties");
        user.type("threshold.value", "0.3");
        QVERIFY(user.settle());
        QVERIFY(user.save(path));
        QVERIFY(!user.window.isWindowModified());
        QCOMPARE(recentFiles().first(), path);

        WindowDriver later(path);
        QVERIFY(later.settle());
        QVERIFY(later.window.files().project() == user.window.files().project());
        QCOMPARE(later.document.view().pins.size(), 4U);
        QVERIFY(later.counts() == user.counts());
        later.press(Qt::Key_Right);
        later.press(Qt::Key_S, Qt::ControlModifier);
        VERIFY_SOON(!later.window.isWindowModified());
        QCOMPARE(runCutpoint({"run", path}).report()["threshold"].toDouble(), 0.31);
    }

    void embeddedDataNeedsNoOtherFile() {
        const QString data = copyOfInput("clean.xlsx", "handout.xlsx");
        WindowDriver user(data);
        QVERIFY(user.settle());
        QVERIFY(user.save(scratchPath("handout.cutpoint"), true));
        QVERIFY(QFile::remove(data));
        VERIFY_SOON(user.messages().contains("removed"));
        user.type("features.degree", "2");
        QVERIFY(user.settle());
        QVERIFY(!user.document.outOfDate());

        WindowDriver student(scratchPath("handout.cutpoint"));
        QVERIFY(student.settle());
        QCOMPARE(student.counts().total(), 12U);
    }

    void dataThatChangedOrMovedIsNamed() {
        const QString data = copyOfInput("clean.csv", "doses.csv");
        const QString path = scratchPath("doses.cutpoint");
        WindowDriver user(data);
        QVERIFY(user.settle());
        QVERIFY(user.save(path));
        scratchFile("doses.csv", readFile(input("clean.csv")) + "5.0,50,1\n");
        VERIFY_SOON(user.messages().contains("changed on disk"));
        user.click("remedy");
        QVERIFY(user.settle());
        QCOMPARE(user.document.view().table->rowCount(), 61U);

        user.window.opener().open(path);
        VERIFY_SOON(user.messages().contains("changed since"));
        QVERIFY(runCutpoint({"run", path}).out.contains("data-changed"));

        QVERIFY(QFile::remove(data));
        WindowDriver later(path);
        QVERIFY(later.messages().contains("doses.csv"));
        QCOMPARE(later.find<QPushButton>("remedy").text(), "Find the file…");
    }

    void aFailedSaveSaysWhyAndTheWorkStaysUnsaved() {
        WindowDriver user;
        QVERIFY(user.settle());
        user.press(Qt::Key_Right);
        QVERIFY(!user.save(scratchPath("no such folder/work.cutpoint")));
        QVERIFY(user.window.isWindowModified());
    }

    void aSaveThatIsCutShortLeavesTheOldProject() {
#ifndef Q_OS_UNIX
        QSKIP("Windows cannot limit the size of files.");
#else
        const QString path = savedExample("full.cutpoint", Example::Moons);
        const QString lesson = copyOfInput("saved/format-1.cutlesson", "full.cutlesson");
        const QByteArray before = readFile(path) + readFile(lesson);
        WindowDriver user;
        QVERIFY(user.settle());
        QApplication::clipboard()->setText(readFile(":/data/pima_diabetes.csv"));
        user.trigger("paste");
        QVERIFY(user.settle());
        bool saved = true;
        bool added = true;
        {
            const FileSizeLimit limit(20'000);
            saved = user.save(path);
            try {
                saveLesson({.steps = {{.scene = user.window.files().project()}}}, lesson);
            } catch (const InputError&) {
                added = false;
            }
        }
        QVERIFY(!saved && !added && user.window.isWindowModified());
        QVERIFY2(user.messages().contains("too large"), qPrintable(user.messages()));
        QCOMPARE(readFile(path) + readFile(lesson), before);
#endif
    }

    void saveAfterUndoingAnOpeningWritesTheEarlierProject() {
        const QString first = savedExample("first.cutpoint", Example::Moons);
        const QString second = savedExample("second.cutpoint", Example::Xor);
        const QByteArray untouched = readFile(second);
        WindowDriver user(first);
        QVERIFY(user.settle());
        user.window.opener().open(second);
        QVERIFY(user.settle());
        user.press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(user.settle());
        QVERIFY(user.window.windowTitle().startsWith("first"));
        user.press(Qt::Key_Right);
        user.press(Qt::Key_S, Qt::ControlModifier);
        VERIFY_SOON(user.window.files().isSaved());
        QCOMPARE(readFile(second), untouched);
        QCOMPARE(loadProject(first).experiment.decision.value, 0.51);
    }

    void undoingAnOpeningBringsBackItsPanels() {
        const std::vector<PanelState> own{{"roc"}, {"scores"}};
        saveProject({exampleExperiment(Example::Moons), {}, own}, scratchPath("own panels.cutpoint"));
        saveProject({exampleExperiment(Example::Xor), {}, {{"confusion"}}}, scratchPath("other panels.cutpoint"));
        WindowDriver user(scratchPath("own panels.cutpoint"));
        QVERIFY(user.settle());
        user.window.opener().open(scratchPath("other panels.cutpoint"));
        QVERIFY(user.settle());
        user.press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(user.window.files().project().panels == own);
    }

    void aLessonStepLosesNoWorkInSilence() {
        WindowDriver user(savedExample("before the lesson.cutpoint", Example::Moons));
        QVERIFY(user.settle());
        user.trigger("lesson.02-houses");
        QVERIFY(user.settle());
        user.document.pin();
        const QString title = user.text("lessonTitle");
        for (int press = 0; press < 2; ++press) // the step may hold a question
            user.press(Qt::Key_PageDown);
        QVERIFY(user.settle() && !user.question() && user.text("lessonTitle") != title);
        QVERIFY(user.document.isModified());

        while (user.document.undoStack()->canUndo())
            user.document.undoStack()->undo();
        QVERIFY(user.settle());
        user.document.pin();
        user.click("lessonReturn");
        QVERIFY(user.answer(QMessageBox::Cancel));
        QCOMPARE(user.document.project().pins.size(), 1U);
    }

    void aCopyWithDataDoesNotTakeTheProjectsPlace() {
        const QString path = savedExample("original.cutpoint", Example::Moons);
        WindowDriver user(path);
        QVERIFY(user.settle());
        user.window.files().saveTo(path, true);
        VERIFY_SOON(user.messages().contains("Choose another name"));
    }

    void neitherASaveNorAnExportReplacesAnInput() {
        const QString data = copyOfInput("clean.csv", "own.csv");
        const QString experiment = scratchFile("own.json", R"({"data": {"file": "own.csv"}})");
        const QByteArray before = readFile(data) + readFile(experiment);
        std::filesystem::create_hard_link(data.toStdU16String(), scratchPath("link.csv").toStdU16String());
        WindowDriver user(experiment);
        QVERIFY(user.settle());
        QVERIFY(!user.save(data));
        for (const QString& path : {scratchPath("link.csv"), experiment}) {
            user.window.messages().clearAnnouncement();
            user.trigger("export.predictions");
            shownDialog<QFileDialog>().setOption(QFileDialog::DontConfirmOverwrite);
            answerFileDialog(path);
            VERIFY_SOON(user.messages().contains("would replace"));
        }
        QCOMPARE(readFile(data) + readFile(experiment), before);
    }

    void everyWayOfOpeningAsksAboutPinsAndPainting() {
        WindowDriver user;
        QVERIFY(user.settle());
        user.press(Qt::Key_Right);
        user.trigger("example.moons");
        QVERIFY(!user.question()); // only a setting was tried on an example
        QVERIFY(user.settle());
        QApplication::clipboard()->setText(readFile(input("clean.csv")));
        const std::function<void()> deeds[] = {[&] { user.document.pin(); },
                                               [&] { user.document.apply(Paint{{{0, {.erased = true}}}}); }};
        for (const auto& deed : deeds) {
            deed();
            QVERIFY(user.settle());
            const Project before = user.document.project();
            for (const char* command : {"example.xor", "lesson.03-descent", "paste"}) {
                user.trigger(command);
                QVERIFY2(user.answer(QMessageBox::Cancel), command);
            }
            user.window.opener().open(input("clean.csv"));
            QVERIFY(user.answer(QMessageBox::Cancel));
            QVERIFY(user.settle());
            QVERIFY(user.document.project() == before);
            user.trigger("undo");
        }
    }

    void aProjectThatAnotherWindowSavedIsNotReplacedUnasked() {
        const QString path = savedExample("shared.cutpoint", Example::Moons);
        WindowDriver other(path);
        WindowDriver user(path);
        QVERIFY(other.settle() && user.settle());
        other.document.set("threshold.value", 0.125);
        QVERIFY(other.save(path));
        user.document.set("threshold.value", 0.75);
        user.trigger("save");
        QVERIFY(user.answer(QMessageBox::Cancel));
        QCOMPARE(loadProject(path).experiment.decision.value, 0.125);
        QVERIFY(user.window.isWindowModified());
        user.trigger("save");
        QVERIFY(user.answer(QMessageBox::Yes));
        VERIFY_SOON(user.window.files().isSaved());
        QCOMPARE(loadProject(path).experiment.decision.value, 0.75);
    }

    void everySaveIsWrittenBeforeTheWindowCloses() {
        WindowDriver user(input("clean.csv"));
        QVERIFY(user.settle());
        const QStringList paths{scratchPath("1.cutpoint"), scratchPath("2.cutpoint"), scratchPath("3.cutpoint")};
        for (const QString& path : paths)
            user.window.files().saveTo(path, true);
        QVERIFY(!user.window.close());
        VERIFY_SOON(!user.window.isVisible());
        for (const QString& path : paths)
            QCOMPARE(loadProject(path).experiment.recipe.data.embedded.bytes(), readFile(input("clean.csv")));
    }

    void closingWaitsForAnExport() {
        WindowDriver user(input("clean.csv"));
        QVERIFY(user.settle());
        user.trigger("export.report");
        press(shownDialog<QDialog>(), "save");
        answerFileDialog(scratchPath("late.html"));
        QVERIFY(!user.window.close());
        VERIFY_SOON(!user.window.isVisible());
        QVERIFY(readFile(scratchPath("late.html")).contains("</html>"));
    }

    void theWarningOfAChangedFileLastsUntilItIsReadAgain() {
        WindowDriver user(copyOfInput("clean.csv", "changing.csv"));
        QVERIFY(user.settle());
        scratchFile("changing.csv", readFile(input("clean.csv")) + "5.0,50,1\n");
        VERIFY_SOON(user.messages().contains("as it was read"));
        user.document.apply(Paint{{{0, {.erased = true}}}});
        QVERIFY(user.settle());
        QVERIFY(user.messages().contains("as it was read"));
        user.document.set("data.header", true);
        QVERIFY(user.settle());
        QCOMPARE(user.document.view().table->rowCount(), 60U);
        QVERIFY(!user.messages().contains("as it was read"));
    }

    void pastedDataIsCopiedAsideOnlyOnce() {
        WindowDriver user;
        QVERIFY(user.settle());
        QApplication::clipboard()->setText(readFile(input("students.csv")));
        user.trigger("paste");
        QVERIFY(user.settle());
        const auto copy = [] { return recoveryFolder().entryInfoList({"*.cutpoint"}).value(0).filePath(); };
        VERIFY_SOON(!copy().isEmpty());
        const QString data = copy() + ".data/" + user.document.experiment().recipe.data.embedded.id();
        const FileStamp written = stampOf(data);
        user.press(Qt::Key_Right);
        VERIFY_SOON(Recovery::load(copy()) == user.window.files().project());
        QVERIFY(stampOf(data) == written && stampOf(copy()).size < 2000);
        QCOMPARE(readFile(data), readFile(input("students.csv")));
    }

    void aDamagedProjectChangesNothing() {
        WindowDriver user;
        QVERIFY(user.settle());
        const RunPtr before = user.document.view().run;
        user.window.opener().open(scratchFile("cut.cutpoint", "{\n\"format\": 1,\n\"data\": {\"exa"));
        QVERIFY(user.messages().contains("cut.cutpoint is damaged"));
        QCOMPARE(user.document.view().run, before);
    }

    void closingAsksAboutUnsavedWork() {
        WindowDriver user;
        QVERIFY(user.settle());
        user.press(Qt::Key_Right);
        QVERIFY(!user.window.close());
        QVERIFY(user.answer(QMessageBox::Cancel));
        QVERIFY(user.window.isVisible());
        QVERIFY(!user.window.close());
        QVERIFY(user.answer(QMessageBox::Discard));
        QVERIFY(!user.window.isVisible());
    }

    void workOutlivesACrash() {
        const QDir folder = recoveryFolder();
        const auto copies = [&] { return QDir(folder.path()).entryList({"*.cutpoint"}); };
        {
            WindowDriver user;
            QVERIFY(user.settle());
            user.type("threshold.value", "0.123");
            VERIFY_SOON(copies().size() == 1);
            QVERIFY(Recovery::abandonedCopy().isEmpty());
            // A crash leaves the copy without an owner.
            QVERIFY(QFile::copy(folder.filePath(copies().first()), folder.filePath("crashed.cutpoint")));
        }
        {
            WindowDriver user;
            QVERIFY(user.settle());
            user.click("remedy");
            QVERIFY(user.settle());
            QCOMPARE(user.document.cursor().threshold, 0.123);
            QVERIFY(user.window.isWindowModified());
        }
        QCOMPARE(copies(), QStringList());
    }
};

CUTPOINT_SUITE(KeepingWorkTest)

} // namespace cutpoint::test

#include "keeping_work_test.moc"
