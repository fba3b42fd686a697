#include "core/settings/fields.h"
#include "tests/support/suite.h"
#include "tests/support/window_driver.h"

#include <QUndoStack>

namespace cutpoint::test {

class DrawingWindowTest : public QObject {
    Q_OBJECT

    struct User : WindowDriver {
        User(const Experiment& experiment, QString id) : figure(std::move(id)) {
            settle();
            document.open(Project{.experiment = experiment, .panels = {{figure}, {"boundary"}}});
            settle();
        }

        /// The pixels are those of the figure as it stood at the press.
        void drag(const QList<QPointF>& through) {
            QList<QPoint> pixels;
            for (const QPointF& point : through)
                pixels << onPlot(figure, point);
            PlotView& plot = panel(figure).plot();
            QTest::mousePress(&plot, Qt::LeftButton, {}, pixels.front());
            for (const QPoint& pixel : pixels) {
                dragTo(plot, pixel);
                settle();
                plot.repaint();
            }
            QTest::mouseRelease(&plot, Qt::LeftButton, {}, pixels.back());
            settle();
        }

        QString figure;
    };

private Q_SLOTS:
    void aGuessIsDrawnScoredAndSaved() {
        User user(exampleExperiment(Example::Clouds), "guess");
        user.drag({{3, 5}, {5, 7}, {8, 10}});
        const QString caption = user.panel("guess").plot().shown().overlay().caption;
        QVERIFY2(caption.contains("You: ") && caption.contains("Model: "), qPrintable(caption));
        QVERIFY(user.save(scratchPath("guess.cutpoint")));
        WindowDriver later(scratchPath("guess.cutpoint"));
        QVERIFY(later.settle());
        QCOMPARE(later.panel("guess").plot().shown().overlay().caption, caption);
        user.drag({{5, 7}});
        QVERIFY(user.panel("guess").state().options["lines"].isEmpty());
    }

    void theStartFollowsAWholeDragAsOneEdit() {
        User user(edited(exampleExperiment(Example::Clouds), "solver.kind", "gd"), "landscape");
        const int edits = user.document.undoStack()->index();
        user.drag({{0, 0}, {-0.4, 0.3}, {-0.8, 0.6}, {1, 1}});
        const std::map<QString, double> start = user.document.wholeRun()->recipe.solver.start;
        QCOMPARE(start.size(), 2U);
        COMPARE_NEAR(start.at("x"), 1, 0.05);
        COMPARE_NEAR(start.at("y"), 1, 0.05);
        QCOMPARE(user.document.undoStack()->index(), edits + 1);
    }

    void aPinKeepsItsClassRuleAndBringsItBack() {
        Experiment experiment = edited(exampleExperiment(Example::Clouds), "data.classes", 3);
        experiment.decision = {.value = 0.1, .focus = "2"};
        User user(experiment, "runs");
        const ClassConfusion pinned = user.document.view().run->test->matrixAt(0.1);
        user.trigger("pin");
        user.document.set("model.kind", "svm");
        user.document.set("threshold.class", "0");
        QVERIFY(user.settle() && user.save(scratchPath("ruled.cutpoint")));
        WindowDriver later(scratchPath("ruled.cutpoint"));
        QVERIFY(later.settle());
        const Pin pin = later.document.view().pins.at(0);
        QVERIFY(pin.run->test->matrixAt(pin.threshold.value()) == pinned);
        later.click("pin.0.restore");
        QVERIFY(later.document.experiment() == experiment);
    }

    void manyRowsAreSortedForANewFocusInTheBackground() {
        User user({{.data = {.example = Example::Clouds, .rows = 30'000, .classes = 8}}}, "confusion");
        user.document.set("threshold.class", "3");
        user.document.set("threshold.value", 0.3);
        QVERIFY(user.document.view().run->rule() == ClassRule());
        QVERIFY(user.document.cursor().decision == Decision());
        const ClassRule wanted{ClassRule::Kind::Threshold, 3};
        VERIFY_SOON(user.document.view().run->rule() == wanted);
        QCOMPARE(user.document.cursor().threshold.shown, 0.3);
    }
};

CUTPOINT_SUITE(DrawingWindowTest)

} // namespace cutpoint::test

#include "drawing_test.moc"
