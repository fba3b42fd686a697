// What stands on screen must agree with itself, and stay put when nothing about it has changed.

#include "core/pipeline/decide.h"
#include "tests/core/figures/scenes.h"
#include "tests/support/suite.h"

#include <QTest>

namespace cutpoint::test {

class ConsistencyTest : public QObject {
    Q_OBJECT

    static Recipe marker(const QString& column) {
        return recipeOf(Example::Diabetes,
                        {{"model.kind", "scores"}, {"model.column", column}, {"validation.kind", "none"}});
    }

    static Sheet runsTable(const View& view, const Cursor& cursor) {
        return std::get<Sheet>(figureOf("runs", view)->overlay(cursor).content);
    }

private Q_SLOTS:
    void underAGoalEachPinMeetsItByItsOwnScores() {
        const View view = viewOf({marker("bmi"), marker("age"), marker("glucose")});
        const Decision youden{.rule = Rule::Youden};
        const Sheet sheet = runsTable(view, {decide(*view.run, youden).threshold, youden});
        for (const Pin& pin : view.pins) {
            const Confusion own = pin.run->train->thresholds.at(decide(*pin.run, youden).threshold);
            QVERIFY(own.tp > 100);
            QCOMPARE(cellOf(sheet, pin.name, "Recall").number, valueOf(Metric::Recall, own));
        }
    }

    void aPinOnAnotherScaleKeepsItsThreshold() {
        View view = viewOf({marker("bmi"), marker("glucose")});
        view.pins.front().threshold = 30;
        QCOMPARE(cellOf(runsTable(view, {140}), "A", "Threshold").number, 30.0);
    }

    void aPinnedColumnOfScoresLeavesTheBoundaryStanding() {
        const View view = viewOf({marker("insulin"), recipeOf(Example::Diabetes, {{"validation.kind", "none"}})});
        const FigurePtr boundary = figureOf("boundary", view, {{"view", "slice"}, {"x", "glucose"}, {"y", "bmi"}});
        QCOMPARE(boundary->message, QString());
        QVERIFY(boundary->note.contains("needs other axes"));
    }

    void aTableOfManyColumnsStartsWithTheProjection() {
        QByteArray csv = "a,b,c,d,kind,y\n";
        for (int row = 0; row < 80; ++row)
            csv += QString("%1,%2,%3,%4,%5,%6\n")
                       .arg(row % 7)
                       .arg(row % 11)
                       .arg(row % 13)
                       .arg(row % 5)
                       .arg(row % 3 ? "u" : "v")
                       .arg(row % 2)
                       .toUtf8();
        QVERIFY(figureOf("boundary", viewOf({recipeOf(csv)}))->note.contains("Projection"));
        QVERIFY(figureOf("boundary", viewOf(Example::Diabetes))->note.contains("Slice"));
    }

    void aForestsTreesTakeTime() {
        const View view = viewOf(Example::Diabetes, {{"model.kind", "forest"}, {"model.trees", 60}});
        const QList<QPointF> points = layerNamed<Line>(*figureOf("loss", view, {{"x", "seconds"}}), "Held-out").points;
        QVERIFY(std::ranges::is_sorted(points, {}, &QPointF::x) && points.back().x() > points.front().x());
    }

    void theWeightPathKeepsItsColours() {
        const auto inksAt = [](double strength) {
            std::map<QString, Ink> inks;
            const View view = viewOf(Example::Diabetes, {{"model.l1", strength}, {"features.degree", 2}});
            for (const Line& line : layersOf<Line>(*figureOf("path", view)))
                inks[line.name] = line.ink;
            return inks;
        };
        QVERIFY(inksAt(0.01).size() > 3);
        QCOMPARE(inksAt(0.000013), inksAt(0.3));
    }

    void theWeightPathFollowsEveryClass() {
        const FigurePtr path = figureOf("path", viewOf(Example::Iris, {{"model.l1", 0.01}}));
        QCOMPARE(layersOf<Line>(*path).size(), 3U * 4);
        QVERIFY(layersOf<Line>(*path).back().name.contains(": "));
    }

    void aRightToLeftNameIsIsolatedInTheFormula() {
        const View view = viewOf({recipeOf("גיל,y\n1,0\n2,1\n3,0\n4,1\n5,1\n", {{"validation.kind", "none"}})});
        QVERIFY(figureOf("sigmoid", view)->note.contains(QChar(0x2068) + QString("גיל") + QChar(0x2069)));
    }
};

CUTPOINT_SUITE(ConsistencyTest)

} // namespace cutpoint::test

#include "consistency_test.moc"
