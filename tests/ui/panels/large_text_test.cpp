#include "core/figures/risk/forest_plot.h"
#include "tests/support/suite.h"
#include "tests/ui/panels/desk.h"
#include "ui/panels/listing_view.h"

#include <QHeaderView>
#include <QScrollBar>
#include <QTest>

namespace cutpoint::test {

/// Panels of the size that 1366×768 leaves them, in the largest text.
class LargeTextTest : public QObject {
    Q_OBJECT

    static QStringList headingsInView(const ListingView& view) {
        QStringList headings;
        for (int column = 0; column < view.model()->columnCount(); ++column)
            if (view.columnViewportPosition(column) < view.viewport()->width())
                headings << view.model()->headerData(column, Qt::Horizontal).toString();
        return headings;
    }

private Q_SLOTS:
    void init() { setScreenTheme({.textSize = 20}); }
    void cleanup() { setScreenTheme({}); }

    void noColumnIsCutByTheEdge() {
        Desk desk({{"metrics"}}, exampleExperiment(Example::Diabetes), {460, 260});
        for (const char* figure : {"metrics", "model-fit", "odds-table", "factor-tests", "columns", "data"}) {
            desk.dashboard.setStates({{figure}});
            desk.settle();
            const ListingView& view = desk.dashboard.panel(0).listing();
            const int edge = view.viewport()->width();
            const int last = view.columnAt(edge - 1);
            QVERIFY2(view.columnViewportPosition(last) + view.columnWidth(last) == edge, figure);
        }
    }

    void aNarrowTableKeepsItsMainNumbers() {
        const Desk desk({{"odds-table"}}, exampleExperiment(Example::Diabetes), {460, 260});
        const QStringList headings = headingsInView(desk.dashboard.panel(0).listing());
        QVERIFY2(headings.contains("Adjusted OR (95% CI)") && !headings.contains("Events"),
                 qPrintable(headings.join(", ")));
    }

    void aLongForestPlotScrolls() {
        Desk desk({{"odds"}}, edited(exampleExperiment(Example::Diabetes), "features.degree", 2), {900, 300});
        const FigurePainter& shown = desk.plot().shown();
        QCOMPARE_GT(shown.rowsHidden(), 0);
        QCOMPARE_LT(shown.rowsShown() * readableText(20), shown.contentBox().height());
        const QImage before = desk.plot().grab(desk.plot().rect().adjusted(0, 0, -20, 0)).toImage();
        turnWheel(desk.plot(), {100, 100}, -1);
        QVERIFY(desk.plot().grab(before.rect()).toImage() != before);
        const auto* bar = desk.plot().findChild<QScrollBar*>();
        QCOMPARE(bar->maximum() + shown.rowsShown(), desk.figure().forestPlot->sheet.rows.size());
        desk.dashboard.resize(900, 2000);
        desk.settle();
        QVERIFY(bar->isHidden());
    }

    void aClassMatrixIsNotDwarfedByItsCaption() {
        const Desk desk({{"confusion"}}, exampleExperiment(Example::Iris), {290, 260});
        QCOMPARE_GT(desk.plot().shown().contentBox().bottom(), desk.plot().height() - 28);
    }

    void aLongNoteIsCutShortAndKeptForThePointer() {
        const auto figure = std::make_shared<const Figure>(Figure{.note = QString("A long note. ").repeated(60)});
        FigurePainter painter(Medium::Screen);
        painter.show(figure, {}, {});
        painter.layOut({0, 0, 300, 200}, screenTheme());
        QCOMPARE_GT(painter.contentBox().height(), 75);
        QCOMPARE(painter.cutWordsAt({150, 195}), figure->note.trimmed());
        painter.layOut({0, 0, 900, 900}, screenTheme());
        QVERIFY(painter.cutWordsAt({450, 895}).isEmpty());
    }
};

CUTPOINT_SUITE(LargeTextTest)

} // namespace cutpoint::test

#include "large_text_test.moc"
