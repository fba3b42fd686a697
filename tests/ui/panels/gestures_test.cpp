#include "tests/support/suite.h"
#include "tests/ui/panels/desk.h"

#include <QTest>
#include <QUndoStack>

namespace cutpoint::test {

class GesturesTest : public QObject {
    Q_OBJECT

    static Confusion countsOf(const Desk& desk) {
        return desk.document.view().run->test->thresholds.at(desk.document.cursor().threshold);
    }

private Q_SLOTS:
    void draggingTheRocDotMovesTheThreshold() {
        Desk desk({{"roc"}, {"confusion"}});
        const FigurePtr matrix = desk.dashboard.panel(1).figure();
        const QImage before = desk.plot(1).grab().toImage();
        const int edits = desk.document.undoStack()->count();
        dragThrough(desk.plot(), {desk.at({0.1, 0.8}), desk.at({0.4, 1}), desk.at({0.7, 1})});
        COMPARE_NEAR(*valueOf(Metric::Fpr, countsOf(desk)), 0.7, 0.05);
        QCOMPARE(desk.document.undoStack()->count(), edits + 1);
        desk.settle();
        QVERIFY(desk.plot(1).grab().toImage() != before);
        QCOMPARE(desk.dashboard.panel(1).figure(), matrix);
    }

    void aCellSelectsItsRows() {
        Desk desk({{"confusion"}});
        const QRectF cell = desk.plot().shown().matrix()->cell(Outcome::FalseNegative);
        QTest::mouseClick(&desk.plot(), Qt::LeftButton, {}, cell.center().toPoint());
        QCOMPARE(desk.selectedCount(), countsOf(desk).fn);
        QTest::keyClick(&desk.plot(), Qt::Key_Down);
        QCOMPARE(desk.selectedCount(), countsOf(desk).tp);
    }

    void aSpanSelectsAndAClickClears() {
        Desk desk({{"scores"}});
        dragThrough(desk.plot(), {desk.within(1, 0.5), desk.at({0.5, 0})});
        COMPARE_NEAR(desk.selectedCount(), countsOf(desk).tp + countsOf(desk).fp, 2);
        QTest::mouseClick(&desk.plot(), Qt::LeftButton, {}, desk.within(0.3, 0.9));
        QCOMPARE(desk.selectedCount(), 0);
    }

    void aLassoSelectsWhatItSurrounds() {
        Desk desk({{"boundary"}});
        dragThrough(desk.plot(), {desk.within(0, 0), desk.within(0, 1), desk.within(0.5, 1), desk.within(0.5, 0)});
        const auto& spots = desk.plot().shown().clouds().back().spots();
        const int middle = desk.within(0.5, 0).x();
        const auto left = std::ranges::count_if(spots, [&](const auto& spot) { return spot.pixel.x() < middle; });
        QVERIFY(left > 20);
        QCOMPARE(desk.selectedCount(), left);
    }

    void theKeysDragAsTheMouseDoes() {
        Desk desk({{"scores"}});
        const QPoint centre = desk.within(0.5, 0.5);
        dragThrough(desk.plot(), {centre, desk.within(1, 0.5)});
        const std::size_t byMouse = desk.selectedCount();
        QVERIFY(byMouse > 20);
        desk.document.apply(Selection());

        QKeyEvent drag(QEvent::KeyPress, Qt::Key_Right, Qt::ControlModifier | Qt::ShiftModifier);
        for (int step = 0; step < 200; ++step)
            QApplication::sendEvent(&desk.plot(), &drag);
        QTest::keyRelease(&desk.plot(), Qt::Key_Shift);
        QCOMPARE(desk.selectedCount(), byMouse);
    }

    void theKeysPaintARow() {
        Desk desk({{"boundary"}}, exampleExperiment(Example::Canvas));
        QTest::keyClick(&desk.plot(), Qt::Key_Up, Qt::ControlModifier);
        QTest::keyClick(&desk.plot(), Qt::Key_Return);
        desk.settle();
        const Table& table = *desk.document.view().table;
        QCOMPARE(table.rowCount(), 1);
        QVERIFY(table.column("y").value(0) > 0 && !desk.dashboard.enlarged());
    }

    void scrubbingRewindsEveryPanel() {
        Desk desk({{"loss"}, {"boundary"}});
        const QImage trained = desk.plot(1).grab().toImage();
        dragThrough(desk.plot(), {desk.within(0.8, 0.5), desk.within(0.4, 0.5), desk.within(0, 0.5)});
        desk.settle();
        QCOMPARE(desk.document.view().run->rewoundTo, 0);
        QVERIFY(desk.plot(1).grab().toImage() != trained);
    }

    void aDoubleClickEnlargesAndChangesNothingElse() {
        Desk desk({{"roc"}, {"loss"}, {"confusion"}});
        const Experiment experiment = desk.document.experiment();
        for (int index = 0; index < 3; ++index) {
            doubleClick(desk.plot(index), desk.plot(index).rect().center() + QPoint(40, -30));
            desk.settle();
            QCOMPARE(desk.dashboard.enlarged(), index);
            QVERIFY(desk.document.experiment() == experiment && !desk.document.view().run->rewoundTo);
            QCOMPARE(desk.selectedCount(), 0);
            QTest::keyClick(&desk.plot(index), Qt::Key_Return);
            desk.settle();
            QVERIFY(!desk.dashboard.enlarged());
        }
    }

    void theWheelZoomsWithAWayBack() {
        Desk desk({{"boundary"}});
        const auto shown = [&] { return desk.plot().shown().mapping()->shown; };
        const Viewport whole = shown();
        QVERIFY(!desk.button("Reset zoom"));
        turnWheel(desk.plot(), desk.within(0.25, 0.5), 4);
        COMPARE_NEAR(shown().x.length() / whole.x.length(), 0.41, 0.01);
        COMPARE_NEAR(whole.x.shareOf(shown().x.at(0.25)), 0.25, 0.01);

        const double from = shown().x.from;
        dragThrough(desk.plot(), {desk.within(0.6, 0.5), desk.within(0.4, 0.5)}, Qt::MiddleButton);
        desk.settle();
        COMPARE_NEAR((shown().x.from - from) / shown().x.length(), 0.2, 0.02);
        desk.click("Reset zoom");
        desk.settle();
        QVERIFY(shown() == whole);

        turnWheel(desk.plot(), desk.within(0.5, 0.5), 500);
        turnWheel(desk.plot(), desk.within(0.1, 0.1), -500);
        QVERIFY(shown() == whole && !desk.button("Reset zoom"));
    }

    void hoveringReadsOutARow() {
        Desk desk({{"boundary"}});
        const auto& spots = desk.plot().shown().clouds().back().spots();
        const auto outermost = std::ranges::min(spots, {}, [](const auto& spot) { return spot.pixel.x(); });
        moveMouse(desk.plot(), outermost.pixel.toPoint());
        desk.settle();
        const Row row = desk.document.view().run->test->rows[outermost.index];
        QVERIFY2(desk.plot().readout().startsWith(QString("Row %1, score").arg(row + 1)),
                 qPrintable(desk.plot().readout()));
        moveMouse(desk.plot(), {0, 0});
        desk.settle();
        QCOMPARE(desk.plot().readout(), "");
    }

    void anEmptyCanvasCanBePainted() {
        Desk desk({{"boundary"}}, exampleExperiment(Example::Canvas));
        const auto rows = [&] {
            desk.settle();
            return desk.document.view().table->rowCount();
        };
        for (const double across : {0.2, 0.8}) {
            dragThrough(desk.plot(), {desk.within(across, 0.2), desk.within(across, 0.4), desk.within(across, 0.6),
                                      desk.within(across, 0.8)});
            desk.click("Add negative");
            desk.settle();
        }
        QCOMPARE(rows(), 8);
        QVERIFY(desk.document.view().run);

        const auto cell = [&](const char* column) { return desk.document.view().table->column(column).value(0); };
        const QPointF target = desk.plot().shown().mapping()->toData(desk.within(0.5, 0.5));
        desk.click("Move");
        dragThrough(desk.plot(), {desk.at({cell("x"), cell("y")}), desk.within(0.4, 0.3), desk.at(target)});
        QCOMPARE(rows(), 8);
        QVERIFY((desk.at({cell("x"), cell("y")}) - desk.at(target)).manhattanLength() < 3);

        const double label = cell("class");
        desk.click("Relabel");
        QTest::mouseClick(&desk.plot(), Qt::LeftButton, {}, desk.at(target));
        QVERIFY(rows() == 8 && cell("class") != label);
        desk.click("Erase");
        QTest::mouseClick(&desk.plot(), Qt::LeftButton, {}, desk.at(target));
        QCOMPARE(rows(), 7);
    }
};

CUTPOINT_SUITE(GesturesTest)

} // namespace cutpoint::test

#include "gestures_test.moc"
