#include "core/experiment/keys.h"
#include "core/families/list.h"
#include "tests/support/suite.h"
#include "tests/ui/panels/desk.h"

#include <QTest>

namespace cutpoint::test {

struct PaintCounter : QObject {
    explicit PaintCounter(QWidget& widget) { widget.installEventFilter(this); }

    bool eventFilter(QObject*, QEvent* event) override {
        count += event->type() == QEvent::Paint;
        return false;
    }

    int count = 0;
};

/// Panels follow the model, and figures the mouse.
class FollowingTest : public QObject {
    Q_OBJECT

    static void train(Desk& desk, const QString& family) {
        desk.document.set(keys::modelKind, family);
        desk.settle();
    }

    static std::vector<Layer> overlayLayers(const Desk& desk) {
        return std::get<std::vector<Layer>>(desk.plot().shown().overlay().content);
    }

private Q_SLOTS:
    void aFittedDiagramFollowsThePointerAndTakesClicks() {
        Desk desk({{"tree"}}, edited(exampleExperiment(Example::Moons), "model.kind", "tree"));
        const auto root = [&] {
            const auto& layers = std::get<std::vector<Layer>>(desk.plot().shown().overlay().content);
            return std::get<Boxes>(layers.back()).boxes.front();
        };
        QVERIFY(!root().lit);
        const QPoint pixel = desk.at(root().rect.center());
        moveMouse(desk.plot(), pixel, Qt::NoButton);
        desk.settle();
        QVERIFY(root().lit);
        QTest::mouseClick(&desk.plot(), Qt::LeftButton, {}, pixel);
        QCOMPARE(desk.selectedCount(), 200U);
    }

    void cursorsDifferByCutsThatAreShownAlike() {
        const Cursor high{Threshold::atRaw(ScoreScale::LogOdds, 50, 49)};
        const Cursor higher{Threshold::atRaw(ScoreScale::LogOdds, 60, 59)};
        QCOMPARE(high.threshold.shown, higher.threshold.shown);
        QVERIFY(high != higher && high == Cursor(high));
    }

    void onlyAChangedCursorRepaints() {
        Desk desk({{"roc"}});
        PaintCounter counter(desk.plot());
        Q_EMIT desk.document.cursorChanged();
        QCoreApplication::processEvents();
        QCOMPARE(counter.count, 0);
        desk.document.apply(SetThreshold{0.3});
        VERIFY_SOON(counter.count > 0);
    }

    void theProjectionOfManyClassesFollowsTheTerms() {
        const Experiment digits = exampleExperiment(Example::Digits);
        Desk desk({{"boundary"}}, digits);
        const Axis first = desk.figure().x;
        desk.document.apply(Rewind{1});
        desk.settle();
        QVERIFY(desk.figure().x == first);
        desk.document.set("features.scaling", "none");
        desk.settle();
        const Axis unscaled = desk.figure().x;
        QVERIFY(unscaled != first);
        desk.document.set("seed", 5);
        desk.settle();
        QVERIFY(desk.figure().x != unscaled);
    }

    void theLossAxisHoldsStillForASmallChange() {
        Desk desk({{"loss"}}, exampleExperiment(Example::Housing));
        const Figure before = desk.figure();
        desk.document.set("model.l2", 1e-6);
        desk.settle();
        QVERIFY(std::get<Line>(desk.figure().layers.back()).points != std::get<Line>(before.layers.back()).points);
        QVERIFY(desk.figure().y == before.y);
    }

    void noUsualPanelIsBlank() {
        Experiment experiment = edited(exampleExperiment(Example::Moons), "data.rows", 80);
        setOption(experiment.recipe, "model.column", "x");
        Desk desk(usualPanels(), experiment);
        for (const ModelFamily& family : families()) {
            train(desk, family.id);
            QVERIFY(desk.dashboard.states() == panelsFor(desk.document.view()));
            for (int panel = 0; panel < 6; ++panel)
                QVERIFY2(desk.figure(panel).message.isEmpty(), qPrintable(family.id + desk.figure(panel).message));
        }
    }

    void picturesShowTheirGallery() {
        const Desk desk(usualPanels(), exampleExperiment(Example::Digits));
        QCOMPARE(desk.dashboard.states()[2].figure, "gallery");
    }

    void panelsFollowUntilTheUserPicksAFigure() {
        Desk desk(usualPanels());
        desk.pick("Show", {"% of all"}, 3);
        train(desk, "baseline");
        QCOMPARE(desk.dashboard.states()[1].figure, "scores");
        QCOMPARE(desk.dashboard.states()[3].options["show"], "all");
        desk.pick("ROC", {"In use", "Lift"}, 4);
        const std::vector<PanelState> picked = desk.dashboard.states();
        train(desk, "logistic");
        QVERIFY(desk.dashboard.states() == picked);
    }

    void theBoundaryLightsARegion() {
        Desk desk({{"boundary"}});
        const std::size_t plain = overlayLayers(desk).size();
        desk.document.apply(Highlight{{{.column = "x", .above = 0.25}, {.column = "y", .atMost = 0.5}}, 3});
        const Figure& figure = desk.figure();
        QCOMPARE(QPolygonF(std::get<Area>(overlayLayers(desk).at(plain)).outline).boundingRect(),
                 QRectF(QPointF(0.25, figure.y.min), QPointF(figure.x.max, 0.5)));

        moveMouse(desk.plot(), desk.at({0.5, 0.25}));
        COMPARE_NEAR(desk.plot().pointer()->x(), 0.5, 0.02);
        QEvent leave(QEvent::Leave);
        QCoreApplication::sendEvent(&desk.plot(), &leave);
        QVERIFY(!desk.plot().pointer());
        QCOMPARE(overlayLayers(desk).size(), plain);
    }
};

CUTPOINT_SUITE(FollowingTest)

} // namespace cutpoint::test

#include "following_test.moc"
