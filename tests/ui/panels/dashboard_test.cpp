#include "tests/support/suite.h"
#include "tests/ui/panels/desk.h"
#include "ui/panels/option_menu.h"
#include "ui/panels/panel_header.h"

#include <QApplication>
#include <QClipboard>
#include <QLineEdit>
#include <QMenu>
#include <QSignalSpy>
#include <QTest>

namespace cutpoint::test {

class DashboardTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void cleanup() { setScreenTheme({}); }

    void theTitleIsAMenuOfFigures() {
        Desk desk({{"roc"}});
        const QSignalSpy changed(&desk.dashboard, &Dashboard::statesChanged);
        desk.pick("ROC", {"Threshold", "Confusion"});
        desk.settle();
        QVERIFY(desk.plot().shown().matrix());
        desk.pick("Show", {"% of all"});
        QCOMPARE(desk.dashboard.states().at(0).options["show"], "all");
        desk.settle();
        QVERIFY(std::get<Matrix>(desk.plot().shown().overlay().content).cells[0].value.endsWith('%'));

        desk.pick("Confusion", {"Add a panel"});
        QCOMPARE(desk.dashboard.count(), 2);
        const PanelState added = desk.dashboard.states().back();
        desk.pick("Confusion", {"Close"});
        QVERIFY(desk.dashboard.states() == std::vector{added});
        desk.dashboard.setStates({{"loss"}});
        QCOMPARE(changed.count(), 4);
    }

    void anAxisTitleIsAMenuOfColumns() {
        Desk desk({{"boundary"}}, exampleExperiment(Example::Diabetes));
        const QPoint title = desk.plot().shown().frame()->titleBox(Qt::Vertical).center().toPoint();
        QTest::mouseClick(&desk.plot(), Qt::LeftButton, {}, title);
        auto* const menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
        QVERIFY(menu);
        QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(menu->actions().back()).center());
        desk.settle();
        QCOMPARE(desk.figure().y.title, "age");
    }

    void controlsNeverCrowdEachOther() {
        Desk desk({{"boundary"}, {"loss"}, {"thresholds"}, {"confusion"}, {"data"}, {"landscape"}},
                  exampleExperiment(Example::Diabetes));
        for (const QSize size : {QSize(720, 480), QSize(1066, 560), QSize(1600, 900)}) {
            desk.dashboard.resize(size);
            desk.settle();
            for (const PanelHeader* header : desk.dashboard.findChildren<PanelHeader*>()) {
                QRegion taken;
                for (const QAbstractButton* button : header->findChildren<QAbstractButton*>()) {
                    if (!button->isVisible())
                        continue;
                    QVERIFY(!button->accessibleName().isEmpty() && button->focusPolicy() & Qt::TabFocus);
                    QVERIFY2(header->rect().contains(button->geometry()) && !taken.intersects(button->geometry()) &&
                                 button->width() >= button->sizeHint().width(),
                             qPrintable(button->text()));
                    taken += button->geometry();
                }
            }
        }
        desk.dashboard.resize(1066, 560);
        desk.settle();
        desk.pick("Options", {"Rows", "True class"});
        QCOMPARE(desk.dashboard.states()[0].options["rows"], "class");
    }

    void manyChoicesAreSearched() {
        OptionSpec option{.key = "x", .label = "x", .current = "7"};
        for (int index = 0; index < 50000; ++index)
            option.choices.push_back({QString::number(index), QString("<b>pixel & %1").arg(index)});
        QCOMPARE(describeOption(option), "x: <b>pixel & 7");
        QMenu menu;
        QString chosen;
        fillOptionMenu(menu, option, [&](const QString&, const QString& value) { chosen = value; });
        menu.popup({});
        auto* const search = menu.findChild<QLineEdit*>();
        QTest::keyClicks(search, "& 4999");
        QTest::keyClick(search, Qt::Key_Down);
        QTest::keyClick(search, Qt::Key_Return);
        QCOMPARE(chosen, "49990");
        QVERIFY(!menu.isVisible());
    }

    void hiddenPanelsBuildNothing() {
        Desk desk({{"roc"}, {"pr"}});
        const FigurePtr hidden = desk.dashboard.panel(1).figure();
        desk.dashboard.enlarge(0);
        desk.document.showSubset(Subset::Train);
        desk.settle();
        QCOMPARE(desk.dashboard.panel(1).figure(), hidden);
        QCOMPARE(desk.dashboard.visibleFigures(), std::vector{desk.dashboard.currentFigure()});

        QSignalSpy caughtUp(&desk.dashboard, &Dashboard::caughtUp);
        desk.dashboard.showAll();
        QVERIFY(!desk.dashboard.isUpToDate() && caughtUp.wait(patience));
        QVERIFY(desk.dashboard.panel(1).figure() != hidden);
    }

    void theLatestViewWins() {
        Desk desk({{"confusion"}});
        for (int turn = 0; turn <= 50; ++turn)
            desk.document.showSubset(turn % 2 == 0 ? Subset::Train : Subset::Test);
        desk.settle();
        const Confusion counts = desk.document.view().run->train->thresholds.at(0.5);
        QCOMPARE(std::get<Matrix>(desk.plot().shown().overlay().content).cells[0].number, counts.tp);
    }

    void aSlowFigureCanBeCancelled() {
        Desk desk({{"roc"}});
        desk.dashboard.setStates({{"sweep"}});
        desk.click("Cancel");
        QVERIFY(desk.dashboard.isUpToDate() && desk.figure().message.contains("Cancelled"));
        desk.click("Start again");
        desk.settle();
        QVERIFY(desk.figure().message.isEmpty() && !desk.button("Cancel"));

        const FigurePtr built = desk.dashboard.currentFigure();
        desk.document.pin();
        desk.settle();
        QCOMPARE(desk.dashboard.currentFigure(), built);
        desk.document.set("features.degree", 2);
        desk.settle();
        QVERIFY(desk.dashboard.currentFigure() != built && desk.figure().message.isEmpty());
    }

    void aRemedyIsOneClick() {
        Desk desk({{"calibration"}}, edited(exampleExperiment(Example::Moons), "model.kind", "svm"));
        QVERIFY(!desk.figure().message.isEmpty());
        desk.click(desk.figure().remedy.value().label);
        desk.settle();
        QVERIFY(desk.figure().message.isEmpty());
    }

    void resultsCanBeHidden() {
        Desk desk({{"roc"}, {"boundary"}});
        desk.viewState.setResultsHidden(true);
        desk.settle();
        QVERIFY(desk.figure(0).message.startsWith("Hidden"));
        const auto& clouds = desk.plot(1).shown().clouds();
        QCOMPARE(clouds.size(), 2U);
        for (const CloudPainter& drawn : clouds) {
            const bool heldOut = drawn.cloud().rows == desk.document.view().run->test;
            QCOMPARE(drawn.cloud().colouring, heldOut ? Cloud::Colouring::Unknown : Cloud::Colouring::ByClass);
        }
        desk.viewState.setResultsHidden(false);
        desk.settle();
        QVERIFY(desk.plot(0).shown().mapping());
    }

    void resultsOfOtherSettingsAreDimmed() {
        Desk desk({{"roc"}});
        const QWidget* veil = desk.dashboard.panel(0).findChild<QWidget*>("veil");
        QVERIFY(!veil->isVisible());
        desk.document.set("features.degree", 3);
        desk.document.stop();
        desk.settle();
        QVERIFY(desk.document.outOfDate() && veil->isVisible());
    }

    void presentingLeavesOutTheControls() {
        Desk desk({{"boundary"}}, exampleExperiment(Example::Students));
        const double small = desk.plot().shown().mapping()->area.left();
        desk.viewState.setPresenting(true);
        setScreenTheme({Theme::Look::Dark, 24});
        desk.settle();
        QVERIFY(desk.button("Decision boundary") && !desk.button("Copy") && !desk.button("Rows"));
        QVERIFY(desk.plot().shown().mapping()->area.left() > 1.5 * small);
        QVERIFY(desk.plot().y() > desk.button("Decision boundary")->height());
        QCOMPARE(desk.plot().grab().toImage().pixelColor(0, 0), screenTheme().paper());
    }

    void theChosenPanelsArePresented() {
        Desk desk({{"boundary"}, {"roc"}, {"pr"}});
        const auto shows = [&](int index) { return desk.dashboard.panel(index).isVisible(); };
        desk.dashboard.chooseToPresent(0, false);
        desk.viewState.setPresenting(true);
        QVERIFY(!shows(0) && shows(1) && shows(2));
        desk.dashboard.enlarge(1);
        QVERIFY(!shows(1) && shows(2));
        desk.viewState.setPresenting(false);
        QVERIFY(shows(0) && shows(1) && shows(2));

        desk.dashboard.enlarge(0);
        desk.viewState.setPresenting(true);
        desk.dashboard.showAll();
        QVERIFY(shows(0) && !shows(1) && !shows(2));
        desk.dashboard.setStates({{"loss"}, {"confusion"}});
        QVERIFY(shows(0) && shows(1));
    }

    void aPanelIsCopiedOrSaved() {
        Desk desk({{"roc"}, {"confusion"}});
        const QSignalSpy saved(&desk.dashboard, &Dashboard::saveRequested);
        desk.click("Save", 1);
        QCOMPARE(saved.at(0).at(0), 1);
        QCOMPARE(desk.dashboard.current(), 1);
        desk.click("Copy", 0);
        QCOMPARE(desk.dashboard.current(), 0);
        QCOMPARE(QGuiApplication::clipboard()->image().size(), QSize(1280, 880));
    }
};

CUTPOINT_SUITE(DashboardTest)

} // namespace cutpoint::test

#include "dashboard_test.moc"
