#include "core/base/files.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"
#include "tests/support/window_driver.h"
#include "ui/window/preferences.h"

#include <QDir>
#include <QMessageBox>
#include <QPushButton>
#include <QStandardPaths>

namespace cutpoint::test {
namespace {

QString copyOfInput(const QString& name, const QString& as) {
    return scratchFile(as, readFile(input(name)));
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
        QVERIFY(WindowDriver::waitFor([&] { return !later.window.isWindowModified(); }));
        QCOMPARE(runCutpoint({"run", path}).report()["threshold"].toDouble(), 0.31);
    }

    void embeddedDataNeedsNoOtherFile() {
        const QString data = copyOfInput("clean.xlsx", "handout.xlsx");
        WindowDriver user(data);
        QVERIFY(user.settle());
        QVERIFY(user.save(scratchPath("handout.cutpoint"), true));
        QVERIFY(QFile::remove(data));
        QVERIFY(WindowDriver::waitFor([&] { return user.messages().contains("removed"); }));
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
        QVERIFY(WindowDriver::waitFor([&] { return user.messages().contains("changed on disk"); }));
        user.click("remedy");
        QVERIFY(user.settle());
        QCOMPARE(user.document.view().table->rowCount(), 61U);

        user.window.opener().open(path);
        QVERIFY(WindowDriver::waitFor([&] { return user.messages().contains("changed since"); }));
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
        const QDir folder(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery");
        const auto copies = [&] { return QDir(folder.path()).entryList({"*.cutpoint"}); };
        {
            WindowDriver user;
            QVERIFY(user.settle());
            user.type("threshold.value", "0.123");
            QVERIFY(WindowDriver::waitFor([&] { return copies().size() == 1; }));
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
