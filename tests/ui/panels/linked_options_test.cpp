#include "core/figures/markers/kinds.h"
#include "tests/support/suite.h"
#include "tests/ui/panels/desk.h"
#include "ui/panels/listing_view.h"

#include <QApplication>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QTest>
#include <QTimer>

namespace cutpoint::test {

class LinkedOptionsTest : public QObject {
    Q_OBJECT

    static Experiment patients() { return {{.data = {.file = input("markers.csv")}, .label = {.column = "ill"}}}; }

    /// Does something in the menu of a panel's button, then closes it.
    static void inMenu(Desk& desk, const QString& button, int panel, const std::function<void(QMenu&)>& act) {
        QTimer::singleShot(0, &desk.dashboard, [&] {
            auto* const menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
            act(*menu);
            menu->hide();
        });
        desk.click(button, panel);
        desk.settle();
    }

    static QStringList firstRow(const Desk& desk, int panel) {
        QStringList texts;
        const Sheet sheet = numbersOf(desk.figure(panel), {});
        for (const Sheet::Cell& cell : sheet.rows.front())
            texts << cell.text;
        return texts;
    }

private Q_SLOTS:
    void ticksAddUpInOneOpenMenuAndReachEveryPanel() {
        Desk desk(markerPanels({}, {}), patients());
        inMenu(desk, "Markers", 0, [](QMenu& menu) {
            for (const int entry : {2, 1, 0, 1}) {
                menu.setActiveAction(menu.actions()[entry]);
                QTest::mouseClick(&menu, Qt::LeftButton, {}, menu.actionGeometry(menu.activeAction()).center());
                QVERIFY(menu.isVisible());
            }
        });
        for (const PanelState& panel : desk.dashboard.states())
            QCOMPARE(panel.options["markers"], "hb,age");
        QCOMPARE(firstRow(desk, 1).front(), "hb − age");
    }

    void aFormTakesDirectionsAndNumbers() {
        Desk desk({{"marker-accuracy", {{"markers", "crp"}}}}, patients());
        inMenu(desk, "Cut-offs", 0, [](QMenu& menu) {
            QTest::keyClick(menu.findChild<QComboBox*>("direction.crp"), Qt::Key_End);
            QTest::keyClicks(menu.findChild<QLineEdit*>("cutoff.crp"), "2,5");
        });
        QCOMPARE(firstRow(desk, 0)[1], "≤ 2.5");

        inMenu(desk, "Prevalence", 0, [](QMenu& menu) {
            auto* const box = menu.findChild<QLineEdit*>();
            QTest::keyClicks(box, "140%");
            QTest::keyClick(box, Qt::Key_Return);
            const auto refuses = [&] { return menu.findChild<QLabel*>("advice")->text().startsWith("Not used"); };
            QVERIFY(menu.isVisible() && refuses());
            QTest::keyClicks(box, "2%");
            QVERIFY(!refuses());
            QTest::keyClick(box, Qt::Key_Return);
            QVERIFY(!menu.isVisible());
        });
        QCOMPARE(desk.dashboard.states()[0].options["prevalence"], "0.02");
        QVERIFY(desk.button("Prevalence: 2%"));

        inMenu(desk, "Prevalence", 0, [](QMenu& menu) { menu.findChild<QLineEdit*>()->clear(); });
        QVERIFY(numbersOf(desk.figure(), {}).headers.contains("PPV"));
    }

    void draggingAlongACurveMovesItsCutoffInTheTable() {
        Desk desk(markerPanels({}, {}), patients());
        dragThrough(desk.plot(), {desk.at({9.0 / 72, 31.0 / 40}), desk.at({0.3, 0.9}), desk.at({1, 1})});
        desk.settle();
        QCOMPARE(firstRow(desk, 3).front(), "crp");
        QVERIFY(firstRow(desk, 3).contains("100.0% (91.2 to 100.0)"));
    }

    void clickingAColumnShowsItInTheOtherPanels() {
        Desk desk({{"associations"}, {"distribution"}, {"rates"}}, patients());
        ListingView& list = desk.dashboard.panel(0).listing();
        const QModelIndex second = list.model()->index(1, 0);
        QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, list.visualRect(second).center());
        desk.settle();
        QVERIFY(desk.figure(1).x.title.startsWith(second.data().toString()));
        QVERIFY(desk.figure(2).y.title.startsWith(second.data().toString()));
    }
};

CUTPOINT_SUITE(LinkedOptionsTest)

} // namespace cutpoint::test

#include "linked_options_test.moc"
