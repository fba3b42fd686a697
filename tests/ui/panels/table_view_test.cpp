#include "tests/support/form_user.h"
#include "tests/support/suite.h"
#include "tests/ui/panels/desk.h"
#include "ui/panels/listing_view.h"

#include <QClipboard>
#include <QHeaderView>
#include <QMimeData>
#include <QScopeGuard>
#include <QScrollBar>
#include <QTest>

namespace cutpoint::test {
namespace {

void clickHeading(ListingView& view, int column) {
    QHeaderView& header = *view.horizontalHeader();
    QTest::mouseClick(header.viewport(), Qt::LeftButton, {},
                      {header.sectionViewportPosition(column) + 5, header.height() - 5});
}

void settleOrder(const ListingView& view) {
    waitUntil([&] { return !static_cast<ListingModel*>(view.model())->isArranging(); }, "the order");
}

void searchFor(ListingView& view, const QString& text) {
    typeInto(view, "tableSearch", text, Qt::Key_End);
    settleOrder(view);
}

QStringList cellsOfColumn(const ListingView& view, int column) {
    QStringList texts;
    for (int row = 0; row < view.model()->rowCount(); ++row)
        texts << view.model()->index(row, column).data().toString();
    return texts;
}

Listing levelsListing() {
    return Listing(Sheet{{"Level", "Ratio"},
                         {{{"level 10"}, {"10.5", 10.5}},
                          {{"Level 2"}, {"Reference"}},
                          {{"level 1"}, {"9.25", 9.25}},
                          {{""}, {"< 0.001", 1e-5}}}});
}

Listing pairsListing() {
    const Sheet::Cell difference{.text = "0.049 (-0.018 to 0.116)", .number = 0.049, .interval = {{-0.018, 0.116}}};
    return Listing(Sheet{{"Pair", "AUC difference", "p"},
                         {{{"CoapplicantIncome − LoanAmount"}, difference, {"0.153", 0.153}},
                          {{"CoapplicantIncome − ApplicantIncome"}, difference, {"0.273", 0.273}}}});
}

int widthOfColumns(const Listing& listing, const ListingFit& fit) {
    int width = 0;
    for (int column = 0; column < listing.columnCount(); ++column) {
        ColumnMeasure measure;
        measure.add(listing, column, {0, 1}, fit);
        width += measure.width;
    }
    return width;
}

} // namespace

class TableViewTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aHeadingSortsUpDownAndBack() {
        ListingView view(nullptr);
        view.show();
        view.showListing(levelsListing(), {});
        clickHeading(view, 1);
        QCOMPARE(cellsOfColumn(view, 1), (QStringList{"< 0.001", "9.25", "10.5", "Reference"}));
        clickHeading(view, 1);
        QCOMPARE(cellsOfColumn(view, 1), (QStringList{"10.5", "9.25", "< 0.001", "Reference"}));
        clickHeading(view, 1);
        QCOMPARE(cellsOfColumn(view, 1), (QStringList{"10.5", "Reference", "9.25", "< 0.001"}));
        clickHeading(view, 0);
        QCOMPARE(cellsOfColumn(view, 0), (QStringList{"level 1", "Level 2", "level 10", ""}));
    }

    void levelsStayUnderTheirHeading() {
        const Listing listing(Sheet{{"Factor", "Ratio", "p"},
                                    {{{"Town"}, {}, {"0.5", 0.5}},
                                     {{"  Oslo"}, {"1", 1}},
                                     {{"  Bergen"}, {"4", 4}},
                                     {{"Age"}, {"2", 2}, {"0.1", 0.1}},
                                     {{"Sex"}, {}, {"0.3", 0.3}},
                                     {{"  male"}, {"3", 3}}}});
        QCOMPARE(arrangedRows(listing, {.sortColumn = 0}), (std::vector{3, 4, 5, 0, 1, 2}));
        QCOMPARE(arrangedRows(listing, {2, Qt::DescendingOrder}), (std::vector{0, 1, 2, 4, 5, 3}));
        QCOMPARE(arrangedRows(listing, {1, Qt::AscendingOrder}), (std::vector{0, 1, 2, 3, 4, 5}));
        QCOMPARE(arrangedRows(listing, {1, Qt::DescendingOrder}), (std::vector{0, 1, 2, 4, 5, 3}));
        QCOMPARE(arrangedRows(listing, {.search = "berg"}), (std::vector{0, 1, 2}));
    }

    void aNarrowTableWrapsRatherThanScrolls() {
        const Listing listing = pairsListing();
        const ListingFit wrapped{.wrap = ListingFit::Wrap::Everything, .inView = {0, 1, 2}};
        QVERIFY(fitListing(listing, {widthOfColumns(listing, {}), 300}) == ListingFit{.inView = wrapped.inView});
        const QSize narrow(widthOfColumns(listing, wrapped), 300);
        QVERIFY(fitListing(listing, narrow) == wrapped);

        ListingView view(nullptr);
        view.resize(narrow);
        view.show();
        view.showListing(listing, {});
        QCOMPARE_LE(view.horizontalHeader()->length(), view.viewport()->width());
        QCOMPARE(linesOfWords(listing.cell(1, 0).text, QFontMetricsF(wrapped.font()),
                              view.columnWidth(0) - wrapped.textSize, true, Qt::ElideMiddle)
                     .replace('\n', ' '),
                 listing.cell(1, 0).text);
        QCOMPARE(wrapped.linesOfNumber(listing.cell(0, 1)).second, "-0.018 to 0.116");
    }

    void dispensableColumnsWaitBeyondTheEdge() {
        Sheet sheet{.headers = {"Name", "Count", "Ratio"}, .dispensable = {{"Count"}}};
        for (int row = 0; row < 50; ++row)
            sheet.rows.append({{QString("row %1").arg(row)}, {"1,000,000,000", 1e9}, {"1.5", 1.5}});
        ListingView view(nullptr);
        view.resize(widthOfColumns(Listing(sheet), {}) - 30, 200);
        view.show();
        view.showListing(Listing(sheet), {});
        QCOMPARE(view.columnViewportPosition(1), view.viewport()->width());
        QCOMPARE(view.columnAt(view.viewport()->width() - 1), 2);
        searchFor(view, "row 49");
        QCOMPARE(view.columnAt(view.viewport()->width() - 1), 2);
        view.copy();
        QVERIFY(QApplication::clipboard()->text().startsWith("Name\tCount\tRatio\n"));
        view.resize(600, 200);
        QCOMPARE(view.columnAt(view.viewport()->width() / 2), 1);
        QCOMPARE(view.horizontalScrollBar()->maximum(), 0);
    }

    void namesBreakAtASpaceIfTheyCan() {
        const QFontMetricsF metrics((QFont()));
        const auto linesWithin = [&](const QString& widest) {
            return linesOfWords("age − ever_married", metrics, metrics.horizontalAdvance(widest) + 1, true,
                                Qt::ElideMiddle);
        };
        QCOMPARE(linesWithin("ever_married"), "age −\never_married");
        QCOMPARE(linesWithin("age − ever_"), "age − ever_\nmarried");
    }

    void largeTextShrinksWithItsRows() {
        ListingView view(nullptr);
        view.resize(widthOfColumns(pairsListing(), {14, ListingFit::Wrap::Everything}), 400);
        view.show();
        view.showListing(pairsListing(), {});
        const auto restore = qScopeGuard([before = screenTheme()] { setScreenTheme(before); });
        setScreenTheme({.textSize = 24});
        QCoreApplication::processEvents();
        QCOMPARE_LE(view.horizontalHeader()->length(), view.viewport()->width());
        QCOMPARE_LT(view.rowHeight(0), (ListingFit{18, ListingFit::Wrap::Everything}.rowHeight()));
    }

    void aSortedTableCopiesAndIsClickedAsShown() {
        ListingView view(nullptr);
        view.show();
        view.showListing(levelsListing(), {});
        clickHeading(view, 1);
        int chosen = -1;
        connect(&view, &ListingView::sheetRowChosen, this, [&](int row) { chosen = row; });
        QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, view.visualRect(view.model()->index(1, 0)).center());
        QCOMPARE(chosen, 2);
        QTest::keyClick(&view, Qt::Key_C, Qt::ControlModifier);
        QVERIFY(QApplication::clipboard()->text().startsWith("Level\tRatio\n\t< 0.001\nlevel 1\t9.25\n"));
        QVERIFY(QApplication::clipboard()->mimeData()->html().contains("&lt; 0.001</td>"));
    }

    void theOrderAndTheSearchFollowTheThreshold() {
        Desk desk({{"data"}});
        ListingView& view = desk.dashboard.panel(0).listing();
        const ThresholdTable& scores = desk.document.view().run->test->thresholds;
        clickHeading(view, 1);
        searchFor(view, "FALSE pos");
        QCOMPARE(view.model()->rowCount(), scores.at(0.5).fp);
        desk.document.apply(SetThreshold{0.1});
        settleOrder(view);
        QCOMPARE(view.model()->rowCount(), scores.at(0.1).fp);
        QCOMPARE_GT(scores.at(0.1).fp, scores.at(0.5).fp);
        QVERIFY(std::ranges::is_sorted(cellsOfColumn(view, 1)));
    }

    void aMillionRowsAreArrangedInTheBackground() {
        constexpr int rows = 1'000'000;
        Buffer<double> doses(rows);
        Buffer<std::int32_t> towns(rows);
        for (int row = 0; row < rows; ++row) {
            doses[row] = row == 0 ? NAN : static_cast<double>(row * 7919LL % rows) / 1000 - 500;
            towns[row] = row % 1000 == 7;
        }
        const auto table = std::make_shared<const Table>(
            std::vector{Column::ofNumbers("dose", std::move(doses)),
                        Column::ofCategories("town", std::move(towns), {"Bergen", "Oslo"})},
            rows);
        ListingView view(nullptr);
        view.show();
        view.showListing({RowList{table}, 0.5}, {});
        clickHeading(view, 1);
        QCOMPARE(view.model()->index(0, 0).data(), "1");
        settleOrder(view);
        QCOMPARE(view.model()->index(0, 1).data(), "-499.999");
        QCOMPARE(view.model()->index(rows - 1, 0).data(), "1");
        searchFor(view, "osl");
        QCOMPARE(control<QLabel>(view, "tableStatus").text(), "1,000 of 1,000,000");
        searchFor(view, "-12.5");
        QCOMPARE(view.model()->index(0, 1).data(), "-12.599");
        QVERIFY(
            std::ranges::all_of(cellsOfColumn(view, 1), [](const QString& text) { return text.startsWith("-12.5"); }));
        searchFor(view, "");
        QCOMPARE(view.model()->rowCount(), rows);
    }

    void theNamesStayInViewAndLeaveRoomForNumbers() {
        Sheet sheet{{"Name"}, {{{QString(100, 'w')}}}};
        for (int column = 1; column < 12; ++column) {
            sheet.headers << QString("Number %1").arg(column);
            sheet.rows[0].push_back({"1.5", 1.5});
        }
        ListingView view(nullptr);
        view.resize(400, 200);
        view.show();
        view.showListing(Listing(sheet), {});
        QCOMPARE_LT(view.columnViewportPosition(3), view.viewport()->width());
        const QRect names(0, 0, view.columnWidth(0) - 2, 60);
        const QImage before = view.grab(names).toImage();
        view.horizontalScrollBar()->setValue(300);
        QCOMPARE_LT(view.columnViewportPosition(1), 0);
        QCOMPARE(view.grab(names).toImage(), before);
    }

    void decimalPointsLineUp() {
        const QFontMetricsF metrics((QFont()));
        const QStringList texts{"1,204.5", "0.125", "2.56 (1.16 to 5.62)", "< 0.001"};
        DecimalColumn column;
        for (const QString& text : texts)
            column.add(text, metrics);
        for (const QString& text : texts)
            COMPARE_NEAR(column.spaceAfter(text, metrics) + metrics.horizontalAdvance(text.mid(text.indexOf('.'))),
                         metrics.horizontalAdvance(".56 (1.16 to 5.62)"), 1e-9);
    }
};

CUTPOINT_SUITE(TableViewTest)

} // namespace cutpoint::test

#include "table_view_test.moc"
