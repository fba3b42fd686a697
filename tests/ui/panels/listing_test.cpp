#include "core/base/text.h"
#include "tests/support/suite.h"
#include "tests/ui/panels/desk.h"
#include "ui/panels/listing_view.h"

#include <QAbstractItemModelTester>
#include <QScopeGuard>
#include <QScrollBar>
#include <QTest>

namespace cutpoint::test {

class ListingTest : public QObject {
    Q_OBJECT

    static void clickCell(ListingView& view, int row, int column) {
        QTest::mouseClick(view.viewport(), Qt::LeftButton, {},
                          view.visualRect(view.model()->index(row, column)).center());
    }

private Q_SLOTS:
    void theModelKeepsItsContract() {
        Desk desk({{"metrics"}}, edited(exampleExperiment(Example::Digits), "label.positive", 5));
        QAbstractItemModel* const model = desk.dashboard.panel(0).listing().model();
        const QAbstractItemModelTester tester(model);
        double threshold = 0.1;
        for (const char* figure : {"data", "gallery", "columns", "metrics"}) {
            desk.dashboard.setStates({{figure}});
            desk.settle();
            desk.document.apply(SetThreshold{threshold += 0.1});
            desk.dashboard.resize(desk.dashboard.width() - 100, 400);
            desk.settle();
            QVERIFY(model->rowCount() > 3 && model->columnCount() > 1);
        }
    }

    void theRankingFitsHalfASlide() {
        const Theme before = screenTheme();
        const auto restore = qScopeGuard([&] { setScreenTheme(before); });
        setScreenTheme({.textSize = presentingTextSize});
        Desk desk({{"models"}}, edited(exampleExperiment(Example::Moons), "data.rows", 60), {670, 460});
        const ListingView& view = desk.dashboard.panel(0).listing();
        QCOMPARE(view.model()->columnCount(), 5);
        QCOMPARE(view.horizontalScrollBar()->maximum(), 0);
        const int small = view.rowHeight(0);
        desk.dashboard.resize(1340, 460);
        desk.settle();
        QCOMPARE_GT(view.rowHeight(0), small);
    }

    void aClickedRowIsSelectedAndItsListStays() {
        Desk desk({{"data"}, {"confusion"}});
        ListingView& view = desk.dashboard.panel(0).listing();
        QTest::keyClick(&desk.plot(1), Qt::Key_Down);
        const Rows listed = desk.document.cursor().selection->rows;
        QCOMPARE(view.model()->rowCount(), listed.size());
        QCOMPARE(view.model()->index(0, 2).data(), "True positive");

        clickCell(view, 2, 0);
        QCOMPARE(desk.document.cursor().selection->rows, Rows{listed[2]});
        QCOMPARE(view.model()->rowCount(), listed.size());
        QTest::keyClick(&view, Qt::Key_Down);
        QTest::keyClick(&view, Qt::Key_Return);
        QCOMPARE(desk.document.cursor().selection->rows, Rows{listed[3]});
        clickCell(view, 3, 1);
        QCOMPARE(desk.document.cursor().selection->rows, listed);
    }

    void theListOfAClickedRowFollowsTheThreshold() {
        Desk desk({{"data"}, {"confusion"}});
        ListingView& view = desk.dashboard.panel(0).listing();
        QTest::keyClick(&desk.plot(1), Qt::Key_Down);
        const int before = view.model()->rowCount();
        clickCell(view, 2, 0);
        desk.document.apply(SetThreshold{0.9});
        QVERIFY(view.model()->rowCount() < before);
        QCOMPARE(view.model()->rowCount(), desk.document.view().run->test->thresholds.at(0.9).tp);
    }

    void aClickedPictureIsSelected() {
        Desk desk({{"gallery"}}, edited(exampleExperiment(Example::Digits), "label.positive", 5));
        ListingView& view = desk.dashboard.panel(0).listing();
        QVERIFY(!view.horizontalScrollBar()->isVisible());
        clickCell(view, 1, 2);
        const QString described = view.model()->index(1, 2).data().toString();
        QCOMPARE(desk.document.cursor().selection->rows.size(), 1U);
        QVERIFY(described.startsWith("Row " + formatCount(desk.document.cursor().selection->rows.front() + 1) + ':'));
    }

    void aHugeTableScrollsToItsLastCell() {
        std::vector<Column> columns(50000, {.cells = std::make_shared<const Cells>(SparseCells{{999999}, {42}})});
        for (std::size_t index = 0; index < columns.size(); ++index)
            columns[index].name = QString("a rather long name %1").arg(index);
        ListingView view(nullptr);
        view.show();
        view.showListing({RowList{std::make_shared<const Table>(std::move(columns), 1000000)}, 0.5}, {});
        clickCell(view, 0, 0);
        QTest::keyClick(&view, Qt::Key_End, Qt::ControlModifier);
        QCoreApplication::processEvents();
        QCOMPARE(view.currentIndex(), view.model()->index(999999, 50000));
        QCOMPARE(view.currentIndex().data(), "42");
        const int shown = view.columnAt(view.viewport()->width() - 1);
        QCOMPARE(shown, 50000);
        QVERIFY(view.columnWidth(shown) > view.fontMetrics().horizontalAdvance("a rather long")); // on two lines
    }
};

CUTPOINT_SUITE(ListingTest)

} // namespace cutpoint::test

#include "listing_test.moc"
