#include "core/base/text.h"
#include "core/settings/fields.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"
#include "tests/support/window_driver.h"
#include "ui/document/trainer.h"
#include "ui/import/import_dialog.h"
#include "ui/window/metric_readout.h"

#include <QAccessible>
#include <QClipboard>
#include <QJsonArray>
#include <QListWidget>
#include <QMimeData>
#include <QProgressBar>
#include <QTextBrowser>

namespace cutpoint::test {
namespace {

QPointF handleOf(Panel& panel) {
    for (const Layer& layer : std::get<std::vector<Layer>>(panel.plot().shown().overlay().content))
        if (const auto* dots = std::get_if<Dots>(&layer); dots && dots->shape == Dots::Shape::Handle)
            return dots->points.first();
    return {-1, -1};
}

template <class Kind>
std::vector<Kind> layersOf(const std::vector<Layer>& layers) {
    std::vector<Kind> found;
    for (const Layer& layer : layers)
        if (const auto* wanted = std::get_if<Kind>(&layer))
            found.push_back(*wanted);
    return found;
}

} // namespace

class MainJobTest : public QObject {
    Q_OBJECT

    static bool showsProgress(WindowDriver& user) {
        return user.find("status").parentWidget()->findChild<QProgressBar*>()->isVisible();
    }

private Q_SLOTS:
    void opensOnATrainedExample() {
        WindowDriver user;
        QVERIFY(user.settle());
        QVERIFY(user.text("status").contains("median_house_value > 265000"));
        QVERIFY(user.text("status").contains("converged"));
        QVERIFY(user.slider().hasFocus());
        QCOMPARE(user.window.size(), QSize(1366, 768));
        QVERIFY(!user.window.isWindowModified());
    }

    void anEditIsAnnouncedAtOnceButWithNoBar() {
        WindowDriver user;
        QVERIFY(user.settle());
        user.document.apply(Paint{{{0, {.erased = true}}}});
        QVERIFY(user.text("status").contains("reading…"));
        QVERIFY(!showsProgress(user));
    }

    void theStatusSaysWhenFoldsEndedOtherwise() {
        WindowDriver user;
        QVERIFY(user.settle());
        // Only the fold that holds the one odd row out is separable.
        const QByteArray csv = "x,y\n1,0\n2,0\n3,0\n4,0\n5,0\n9,0\n6,1\n7,1\n8,1\n10,1\n11,1\n12,1\n";
        const Experiment odd{{.data = {.file = "odd.csv", .embedded = csv}}};
        user.document.open(
            edited(edited(edited(odd, "model.l2", 0), "validation.kind", "kfold"), "validation.folds", 3));
        QVERIFY(user.settle());
        QVERIFY2(user.text("status").contains("on all rows, but not in"), qPrintable(user.text("status")));
    }

    void everyViewFollowsTheDragAndAgreesWithTheCommandLine() {
        WindowDriver user(input("students.csv"));
        QVERIFY(user.settle());
        const auto contour = [&] {
            const auto& content = user.panel("boundary").plot().shown().overlay().content;
            return layersOf<Segments>(std::get<std::vector<Layer>>(content)).front().segments;
        };
        const QList<QLineF> contourBefore = contour();
        QTest::mousePress(&user.slider(), Qt::LeftButton, {}, user.onSlider(0.5));
        WindowDriver::dragTo(user.slider(), QPointF(user.slider().xOf(0.27), 20));
        QCOMPARE(user.document.cursor().threshold, 0.27);

        // The button is still down.
        const QString experiment = scratchFile("students.json", "{}");
        const QJsonObject test = runCutpoint({"run", experiment, "--set", "data.file=" + input("students.csv"), "--set",
                                              "threshold.value=0.27"})
                                     .report()["test"]
                                     .toObject();
        const Matrix matrix = std::get<Matrix>(user.panel("confusion").plot().shown().overlay().content);
        const QStringList keys{"tp", "fp", "fn", "tn"};
        for (qsizetype cell = 0; cell < keys.size(); ++cell)
            QCOMPARE(matrix.cells.at(cell).value, QString::number(test[keys[cell]].toInt(-1)));
        QCOMPARE(handleOf(user.panel("roc")), QPointF(test["fpr"].toDouble(), test["recall"].toDouble()));
        QCOMPARE(handleOf(user.panel("pr")), QPointF(test["recall"].toDouble(), test["precision"].toDouble()));
        QCOMPARE(user.find<MetricReadout>("metric.accuracy").value(), formatPercent(test["accuracy"].toDouble()));

        // The contour is where the reported formula gives the threshold.
        QVERIFY(contour() != contourBefore);
        const QJsonObject fit =
            runCutpoint({"run", experiment, "--set", "data.file=" + input("students.csv")}).report()["fit"].toObject();
        const QPointF point = contour().first().p1();
        const double margin = fit["intercept"].toDouble() +
                              fit["coefficients"]["hours_of_work"].toDouble() * point.x() +
                              fit["coefficients"]["hours_of_sleep"].toDouble() * point.y();
        COMPARE_NEAR(shownScore(ScoreScale::LogOdds, margin), 0.27, 1e-3);
        QTest::mouseRelease(&user.slider(), Qt::LeftButton);
    }

    void livePointsArriveAndStopKeepsThePartialModel() {
        WindowDriver user;
        QVERIFY(user.settle());
        user.choose("solver.kind", "SGD");
        user.type("solver.tolerance", "0");
        user.type("solver.epochs", "9000000");
        const auto drawnEpoch = [&] {
            const std::vector<Line> lines = layersOf<Line>(user.panel("loss").figure()->layers);
            return user.document.view().run->recipe.solver.epochs && !lines.empty() ? lines[0].points.last().x() : 0;
        };
        VERIFY_SOON(drawnEpoch() > 0);
        const double first = drawnEpoch();
        VERIFY_SOON(drawnEpoch() > first);
        QCOMPARE(user.find<QAbstractButton>("train").text(), "Stop");
        VERIFY_SOON(showsProgress(user));

        user.press(Qt::Key_Escape);
        QVERIFY(user.settle());
        QVERIFY(!showsProgress(user));
        QCOMPARE(user.document.view().run->state, Run::State::Stopped);
        QVERIFY(user.text("status").contains("partial model"));
        QVERIFY(*user.document.view().run->test->ranking.rocAuc > 0.8);
    }

    void afterSlowTrainingAnEditWaitsForTrain() {
        WindowDriver user;
        QVERIFY(user.settle());
        user.document.setLongestUnaskedSeconds(1);
        Experiment endless = user.document.experiment();
        endless.recipe.solver = {.kind = SolverKind::Sgd, .epochs = 9'000'000, .tolerance = 0};
        user.document.adopt({endless}, {});
        VERIFY_SOON(user.document.trainer().seconds() > 1.1);
        user.type("solver.epochs", "3");
        QCOMPARE(user.document.activity(), Document::Activity::Idle);
        QVERIFY(user.messages().contains("out of date"));
        user.click("remedy");
        VERIFY_SOON(user.text("epoch") == "epoch 3/3");
    }

    void keysMoveTheThresholdUnlessAFieldIsBeingEdited() {
        WindowDriver user;
        QVERIFY(user.settle());
        user.press(Qt::Key_Right);
        user.press(Qt::Key_Left, Qt::ShiftModifier);
        QCOMPARE(user.document.cursor().threshold, 0.509);
        user.find("threshold.value").setFocus();
        for (const Qt::Key key : {Qt::Key_Left, Qt::Key_P, Qt::Key_Backspace})
            user.press(key);
        QCOMPARE(user.document.cursor().threshold, 0.509);
        QVERIFY(user.document.view().pins.empty());
        user.type("threshold.value", "0,35");
        QCOMPARE(user.document.cursor().threshold, 0.35);
    }

    void aGoalMovesTheSliderAndStatesItsPrice() {
        WindowDriver user;
        QVERIFY(user.settle());
        user.choose("threshold.rule", "Precision ≥");
        QVERIFY(user.settle());
        QVERIFY(user.document.cursor().threshold > 0.6);
        QVERIFY(user.text("goalExplanation").contains("recall", Qt::CaseInsensitive));
        user.press(Qt::Key_Left);
        QCOMPARE(user.document.experiment().decision.rule, Rule::None);
    }

    void badInputIsNamedAndTheWindowKeepsWhatItHad() {
        WindowDriver user;
        QVERIFY(user.settle());
        const RunPtr before = user.document.view().run;
        user.window.opener().open(input("absent.csv"));
        QVERIFY(user.settle());
        QVERIFY(user.messages().contains("absent.csv"));
        user.type("threshold.value", "high");
        QVERIFY(refusalIn(user.window).contains("high"));
        QCOMPARE(user.document.view().run, before);
        QVERIFY(!user.document.outOfDate());

        user.document.set("features.columns", QJsonArray());
        QVERIFY(user.settle());
        QVERIFY(user.messages().contains("feature"));
        QCOMPARE(user.document.view().run, before);
        QVERIFY(user.text("status").contains("out of date"));
        user.press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(user.settle());
        QVERIFY(!user.text("status").contains("out of date"));
    }

    void aDroppedFileTrainsAtOnce() {
        WindowDriver user;
        QMimeData file;
        file.setUrls({QUrl::fromLocalFile(input("european.csv"))});
        QDragEnterEvent enter({600, 300}, Qt::CopyAction, &file, Qt::LeftButton, {});
        QDropEvent drop({600, 300}, Qt::CopyAction, &file, Qt::LeftButton, {});
        QApplication::sendEvent(&user.window, &enter);
        QApplication::sendEvent(&user.window, &drop);
        QVERIFY(user.settle());
        QCOMPARE(user.counts().total(), 12U);
    }

    void aPastedTableTrainsAndCountsAsUnsaved() {
        WindowDriver user;
        QVERIFY(user.settle());
        QFile file(input("clean.csv"));
        QVERIFY(file.open(QIODevice::ReadOnly));
        QApplication::clipboard()->setText(file.readAll().replace(',', '\t'));
        user.press(Qt::Key_V, Qt::ControlModifier);
        QVERIFY(user.settle());
        QCOMPARE(user.counts().total(), 12U);
        QVERIFY(user.window.isWindowModified());
    }

    void withoutALabelTheDataIsShownAndOneIsAskedFor() {
        WindowDriver user(scratchFile("unlabelled.csv", "a,b\n1,5\n3,7\n2,9\n7,4\n9,1\n4,2\n8,3\n5,8\n6,6\n0,0\n"));
        QVERIFY(user.settle());
        QVERIFY(user.messages().contains("label"));
        QVERIFY(user.window.dashboard().states() == dataPanels());
        user.document.set("label.column", "b");
        user.document.set("label.above", 4);
        QVERIFY(user.settle());
        QVERIFY(user.window.dashboard().states() == usualPanels());
    }

    void aStrayWordIsMendedWithOneClick() {
        WindowDriver user(input("stray.csv"));
        QVERIFY(user.settle());
        QVERIFY(user.messages().contains("about 4"));
        user.click("remedy");
        QVERIFY(user.settle());
        QVERIFY(user.document.view().run);
    }

    void anotherEncodingLeadsStraightToThePreview() {
        WindowDriver user(input("windows.csv"));
        VERIFY_SOON(user.window.findChild<ImportDialog*>() != nullptr);
    }

    void theManualOpens() {
        WindowDriver user;
        user.press(Qt::Key_F1);
        const auto* page = user.window.findChild<QTextBrowser*>();
        QVERIFY(page && page->toPlainText().contains("threshold"));
        auto* contents = page->window()->findChild<QListWidget*>();
        for (const int row : {1, 0}) {
            const QListWidgetItem* item = contents->item(row);
            QTest::mouseClick(contents->viewport(), Qt::LeftButton, {}, contents->visualItemRect(item).center());
            QVERIFY(page->toPlainText().startsWith(item->text()));
        }
    }

    void everyControlHasAnAccessibleName() {
        WindowDriver user;
        QVERIFY(user.settle());
        for (QWidget* widget : user.window.findChildren<QWidget*>())
            if (widget->isVisible() && (widget->focusPolicy() & Qt::TabFocus) && !widget->focusProxy())
                QVERIFY2(!QAccessible::queryAccessibleInterface(widget)->text(QAccessible::Name).isEmpty(),
                         widget->metaObject()->className());
    }
};

CUTPOINT_SUITE(MainJobTest)

} // namespace cutpoint::test

#include "main_job_test.moc"
