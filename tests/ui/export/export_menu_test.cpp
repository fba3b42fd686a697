#include "core/base/files.h"
#include "core/settings/fields.h"
#include "tests/support/form_user.h"
#include "tests/support/suite.h"
#include "ui/export/export_dialog.h"
#include "ui/export/export_menu.h"
#include "ui/export/page_preview.h"
#include "ui/export/report_dialog.h"
#include "ui/import/import_dialog.h"

#include <QCheckBox>
#include <QClipboard>
#include <QDialogButtonBox>
#include <QImageReader>
#include <QLabel>
#include <QMessageBox>
#include <QPointer>
#include <QPushButton>
#include <QSettings>
#include <QThread>

namespace cutpoint::test {
namespace {

/// An export menu in a window, on the trained diabetes example.
struct OpenExport {
    OpenExport() {
        document.open(exampleExperiment(Example::Diabetes));
        waitForTraining(document);
        QObject::connect(menu, &ExportMenu::succeeded, menu, [this](const QString& text) { heard = text; });
        QObject::connect(menu, &ExportMenu::failed, menu, [this](const QString& text) { heard = "Failed: " + text; });
        window.show();
    }

    void pick(const QString& key) const {
        menu->popup({0, 0});
        QTest::mouseClick(menu, Qt::LeftButton, {},
                          menu->actionGeometry(menu->findChild<QAction*>("export." + key)).center());
    }
    ExportDialog& dialogOn(const QString& subject) const {
        pick("figures");
        auto& dialog = shownDialog<ExportDialog>();
        chooseIn(dialog, "subject", subject);
        return dialog;
    }
    QString outcome() {
        waitUntil([&] { return !heard.isEmpty(); }, "the export");
        return std::exchange(heard, {});
    }
    /// Answers the file dialog, and returns what the menu then says.
    QString saveAs(const QString& name) {
        answerFileDialog(scratchPath(name));
        return outcome();
    }

    EagerDocument document;
    QWidget window;
    ExportMenu* menu = new ExportMenu(
        document, [] { return std::vector<PanelState>{{"roc"}, {"confusion"}, {"roc"}, {"folds"}}; }, &window);
    QString heard;
};

/// Presses Save under the rows of a scored file, and returns what stood above them.
QString acceptScores() {
    QWidget* dialog = nullptr;
    waitUntil([&] { return (dialog = QApplication::activeModalWidget()) && dialog->objectName() == "scoredFile"; },
              "the scores");
    const QString summary = dialog->findChild<QLabel*>()->text();
    QTest::mouseClick(dialog->findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Save), Qt::LeftButton);
    return summary;
}

QStringList filesIn(const QString& folder) {
    return QDir(scratchPath(folder)).entryList(QDir::Files);
}

} // namespace

class ExportMenuTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void cleanup() { QSettings().clear(); }

    void aPictureHasTheSizeThatWasTyped() {
        OpenExport open;
        ExportDialog& dialog = open.dialogOn("ROC");
        chooseIn(dialog, "unit", "pixels");
        typeInto(dialog, "width", "1001");
        typeInto(dialog, "dpi", "200");
        typeInto(dialog, "height", "703", Qt::Key_End);
        press(dialog, "save");
        QCOMPARE(open.saveAs("sized"), "Saved “sized.png”.");
        QCOMPARE(QImage(scratchPath("sized.png")).size(), QSize(1001, 703));

        ExportDialog& again = open.dialogOn("ROC");
        chooseIn(again, "unit", "cm");
        typeInto(again, "width", "12,7");
        press(again, "copy");
        open.outcome();
        QCOMPARE(QApplication::clipboard()->image().width(), 1000);
    }

    void thePreviewFollowsTheLook() {
        OpenExport open;
        ExportDialog& dialog = open.dialogOn("The dashboard");
        const QImage& image = static_cast<PagePreview&>(control(dialog, "preview")).image();
        VERIFY_SOON(!image.isNull());
        COMPARE_NEAR(1.0 * image.width() / image.height(), 16.0 / 9, 0.01);
        QCOMPARE(image.pixelColor(1, 1), QColor(Qt::white));
        chooseIn(dialog, "look", "Dark");
        COMPARE_SOON(image.pixelColor(1, 1), Theme{Theme::Look::Dark}.paper());
        press(dialog, "transparent");
        COMPARE_SOON(image.pixelColor(1, 1).alpha(), 0);
    }

    void titleAndFooterStayText() {
        OpenExport open;
        open.document.set("threshold.value", 0.35);
        ExportDialog& dialog = open.dialogOn("Confusion");
        typeInto(dialog, "title", "<=50K & more", Qt::Key_End);
        press(dialog, "footer");
        chooseIn(dialog, "format", "SVG");
        press(dialog, "save");
        QCOMPARE(open.saveAs("titled"), "Saved “titled.svg”.");
        const QString svg = readFile(scratchPath("titled.svg"));
        QVERIFY(svg.contains("&lt;=50K &amp; more"));
        QVERIFY(svg.contains("Logistic regression · seed 1 · threshold 0.35"));
    }

    void severalFilesGetAFolderOfTheirOwn() {
        OpenExport open;
        QDir().mkpath(scratchPath("many"));
        for (const char* button : {"save", "save", "numbers"}) {
            ExportDialog& dialog = open.dialogOn("Its panels");
            chooseIn(dialog, "format", "PDF");
            press(dialog, button);
            QVERIFY(open.saveAs("many").startsWith("Saved 3 files"));
        }
        QCOMPARE(filesIn("many/figures"), (QStringList{"confusion.pdf", "roc-2.pdf", "roc.pdf"}));
        QCOMPARE(filesIn("many/figures-2"), filesIn("many/figures"));
        QVERIFY(readFile(scratchPath("many/numbers/roc.csv")).count('\n') > 10);
    }

    void framesAreNumberedAndDiffer() {
        OpenExport open;
        for (const QString key : {"training", "sweep"}) {
            QDir().mkpath(scratchPath(key));
            open.pick(key);
            auto& dialog = shownDialog<ExportDialog>();
            chooseIn(dialog, "animationFormat", "Numbered");
            typeInto(dialog, "frames", "3");
            typeInto(dialog, "dpi", "48");
            press(dialog, "save");
            open.saveAs(key);
            QCOMPARE(filesIn(key + "/frames"), (QStringList{"frame-001.png", "frame-002.png", "frame-003.png"}));
            const auto underTitle = [&](int number) {
                const QImage frame(scratchPath(key + QString("/frames/frame-00%1.png").arg(number)));
                return frame.copy(frame.rect().adjusted(0, frame.height() / 8, 0, 0));
            };
            QVERIFY(underTitle(1) != underTitle(2));
        }
    }

    void aSavedModelScoresANewFile() {
        OpenExport open;
        open.document.open(Experiment{{.data = {.file = input("clean.csv")}}});
        waitForTraining(open.document);
        open.pick("model");
        QCOMPARE(open.saveAs("kept"), "Saved “kept.cutmodel”.");
        open.pick("apply");
        answerFileDialog(scratchPath("kept.cutmodel"));
        answerFileDialog(input("clean.csv"));
        QVERIFY(acceptScores().contains("Rows called positive"));
        QCOMPARE(open.saveAs("applied.csv"), "Saved “applied.csv”.");
        QCOMPARE(readFile(scratchPath("applied.csv")).count('\n'),
                 qsizetype(open.document.view().table->rowCount() + 1));

        open.pick("apply");
        answerFileDialog(scratchPath("kept.cutmodel"));
        answerFileDialog(scratchFile("other.csv", "p,q\n1,2\n3,4\n"));
        QVERIFY(open.outcome().startsWith("Failed"));

        open.pick("apply");
        answerFileDialog(scratchPath("kept.cutmodel"));
        answerFileDialog(scratchFile("western.csv", "dose,age,town\n5,40,Troms\xf8\n7,60,Oslo\n"));
        auto& preview = shownDialog<ImportDialog>();
        chooseIn(preview, "encoding", "Western European (Windows)");
        preview.accept();
        QVERIFY(acceptScores().contains("of 2"));
        open.saveAs("western-scored.csv");
        QVERIFY(readFile(scratchPath("western-scored.csv")).contains("Tromsø"));
    }

    void scoresANewFileWithThePresentModel() {
        OpenExport open;
        open.document.set("features.columns", QJsonArray{"glucose", "age"});
        waitForTraining(open.document);
        open.pick("score");
        answerFileDialog(scratchFile("new.csv", "age,glucose\n25,80\n40,900\n"));
        QCOMPARE(acceptScores(),
                 "Rows called positive: 1 of 2.\nRows with a value unlike any in training: 1, in “glucose”.");
        open.saveAs("new-scored.csv");
        const QList<QByteArray> lines = readFile(scratchPath("new-scored.csv")).split('\n');
        QVERIFY2(lines[1].contains("low glucose,low age,,,"), lines[1]);
        QVERIFY2(lines[2].contains("high glucose,high age,,glucose,"), lines[2]);
    }

    void aModelThatHoldsRowsSaysSoFirst() {
        OpenExport open;
        open.document.set("model.kind", "knn");
        waitForTraining(open.document);
        open.pick("model");
        auto& notice = shownDialog<QMessageBox>();
        QVERIFY(notice.text().contains("holds training rows (614 of them)"));
        QTest::mouseClick(notice.button(QMessageBox::Save), Qt::LeftButton);
        QCOMPARE(open.saveAs("near"), "Saved “near.cutmodel”.");
    }

    void aSweepIsOneGif() {
        OpenExport open;
        open.pick("sweep");
        auto& dialog = shownDialog<ExportDialog>();
        typeInto(dialog, "frames", "3");
        typeInto(dialog, "dpi", "48");
        press(dialog, "save");
        QCOMPARE(open.saveAs("moving"), "Saved “moving.gif”.");
        QCOMPARE(QImageReader(scratchPath("moving.gif")).imageCount(), 3);
    }

    void tablesGoToAWorkbookOrTheClipboard() {
        OpenExport open;
        press(open.dialogOn("The dashboard"), "workbook");
        QCOMPARE(open.saveAs("all"), "Saved “all.xlsx”.");
        const QByteArray book = readFile(scratchPath("all.xlsx"));
        QVERIFY(book.contains("sheet3.xml") && !book.contains("sheet4.xml"));
        press(open.dialogOn("Confusion"), "copyTable");
        open.outcome();
        QVERIFY(QApplication::clipboard()->text().contains(
            QString("True positive\t%1\n").arg(open.document.view().run->test->thresholds.at(0.5).tp)));
    }

    void choicesAndTheFolderOutlastTheWindow() {
        QDir().mkpath(scratchPath("kept"));
        {
            OpenExport open;
            ExportDialog& dialog = open.dialogOn("ROC");
            chooseIn(dialog, "format", "SVG");
            chooseIn(dialog, "preset", "Square");
            press(dialog, "band");
            typeInto(dialog, "xTitle", "False alarms", Qt::Key_End);
            press(dialog, "save");
            open.saveAs("kept/first");
            QVERIFY(readFile(scratchPath("kept/first.svg")).contains("False alarms"));
        }
        OpenExport open;
        ExportDialog& dialog = open.dialogOn("ROC");
        QCOMPARE(control<QComboBox>(dialog, "preset").currentText(), "Square");
        QVERIFY(control<QCheckBox>(dialog, "square").isChecked() && !control<QCheckBox>(dialog, "band").isChecked());
        QVERIFY(control<QLineEdit>(dialog, "xTitle").text().isEmpty());
        press(dialog, "save");
        QCOMPARE(shownDialog<QFileDialog>().selectedFiles().value(0), scratchPath("kept/roc.svg"));
    }

    void theReportIsAsItWasAskedFor() {
        OpenExport open;
        open.pick("report");
        auto& dialog = shownDialog<ReportDialog>();
        typeInto(dialog, "title", "Screening", Qt::Key_End);
        chooseIn(dialog, "format", "HTML");
        press(dialog, "figures");
        press(dialog, "save");
        QCOMPARE(open.saveAs("asked"), "Saved “asked.html”.");
        const QString html = readFile(scratchPath("asked.html"));
        QVERIFY(html.contains("<h1>Screening") && html.contains(QString::number(QDate::currentDate().year())));
        QCOMPARE(html.count("<img"), 2);
        open.pick("report");
        QVERIFY(!control<QCheckBox>(shownDialog<ReportDialog>(), "figures").isChecked());
    }

    void writesEachTakeAway() {
        OpenExport open;
        for (const auto& [key, name, words] : {std::tuple("predictions", "p.csv", "glucose"),
                                               {"predictions", "p.xlsx", "xl/workbook.xml"},
                                               {"python", "s.py", "sklearn"}}) {
            open.pick(key);
            QVERIFY(open.saveAs(name).startsWith("Saved"));
            QVERIFY2(readFile(scratchPath(name)).contains(words), name);
        }
    }

    void aLongExportShowsItselfAndCanBeCancelled() {
        QWidget window;
        const QString path = scratchFile("old.csv", "old");
        const ExportWork endless = [path](const Job& job) {
            job.report(0.4);
            writeFile(path, [&](QIODevice& file) {
                for (file.write("new");; QThread::msleep(1))
                    job.checkpoint();
            });
            return saved(path);
        };
        const QPointer task = new ExportTask("Exporting…", endless, &window);
        VERIFY_SOON(task->isVisible() && task->value() == 40);
        QTest::mouseClick(task->findChild<QPushButton*>(), Qt::LeftButton);
        VERIFY_SOON(task.isNull());
        QCOMPARE(readFile(path), "old");
    }
};

CUTPOINT_SUITE(ExportMenuTest)

} // namespace cutpoint::test

#include "export_menu_test.moc"
