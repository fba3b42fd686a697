#include "tests/core/figures/scenes.h"
#include "tests/support/suite.h"

#include <QTest>

namespace cutpoint::test {

class FamilyMarksTest : public QObject {
    Q_OBJECT

    /// Two squares of four rows, the second twice as wide.
    static View squares(QJsonObject settings) {
        settings["validation.kind"] = "none";
        const QByteArray csv =
            "a,b,y\n0.5,0.5,0\n2.5,0.5,0\n0.5,2.5,0\n2.5,2.5,0\n6.5,0.5,1\n10.5,0.5,1\n6.5,2.5,1\n10.5,2.5,1\n";
        return viewOf({recipeOf(csv, settings)});
    }

    static FigurePtr boundaryOf(const View& view) { return figureOf("boundary", view, {{"x", "a"}, {"y", "b"}}); }

private Q_SLOTS:
    void thePointerIsJoinedToItsNeighbours() {
        const FigurePtr figure = boundaryOf(squares({{"model.kind", "knn"}, {"model.neighbours", 3}}));
        QVERIFY(layersOf<Links>(*figure).empty());
        Cursor cursor;
        cursor.pointer = QPointF(4, 0.5);
        QList<QPointF> ends;
        const std::vector<Links> layers = layersOf<Links>(*figure, cursor);
        for (const Link& link : layers.at(0).links)
            ends << link.line.p2();
        QCOMPARE(ends, (QList<QPointF>{{2.5, 0.5}, {6.5, 0.5}, {0.5, 0.5}}));
        QCOMPARE(layersOf<Dots>(*figure, cursor).back().label, "67% for “0”, 33% for “1”");
    }

    void theListedVotesAddUpToTheRowsScore() {
        View view = viewOf(Example::Moons, {{"model.kind", "knn"}, {"validation.kind", "kfold"}, {"data.rows", 60}});
        const ScoredRows& rows = *view.run->test;
        for (std::size_t position = 0; position < rows.rows.size(); ++position) {
            view.row = rows.rows[position];
            double share = 0;
            for (const auto& cells : numbersOf(*figureOf("neighbours", view), {}).rows)
                share += cells[1].text == view.run->data->label.positiveName ? cells[3].number.value_or(0) : 0;
            COMPARE_NEAR(share, rows.scores[position], 1e-9);
        }
    }

    void theCloseUpsCircleHoldsTheVotersAndNoOthers() {
        const FigurePtr figure = figureOf(
            "neighbours",
            viewOf(Example::Moons, {{"model.kind", "knn"}, {"model.neighbours", 7}, {"validation.kind", "kfold"}}));
        const double radius = layersOf<Area>(*figure).at(0).outline.front().x();
        QSet<std::pair<double, double>> inside;
        for (const Dots& dots : layersOf<Dots>(*figure))
            for (const QPointF point : dots.points)
                if (dots.ink != Ink::Text && std::hypot(point.x(), point.y()) < 1.0001 * radius)
                    inside.insert({point.x(), point.y()});
        QCOMPARE(inside.size(), 7);
        const std::vector<Link> spokes = layersOf<Links>(*figure).at(0).links;
        QCOMPARE(spokes.size(), 7U);
        for (const Link& spoke : spokes)
            QVERIFY(inside.contains({spoke.line.x2(), spoke.line.y2()}));
    }

    void supportVectorsLieOnTheirClassesMargin() {
        const FigurePtr figure = figureOf("margins", squares({{"model.kind", "svm"}, {"model.c", 10}}));
        QList<QPointF> large;
        for (const Dots& dots : layersOf<Dots>(*figure))
            if (dots.shape == Dots::Shape::Dot)
                large << dots.points;
        QCOMPARE(large.size(), 4);
        for (const QPointF point : large)
            COMPARE_NEAR(point.x(), point.y() > 0.5 ? 1 : -1, 0.01);
    }

    void everyColumnHasCurvesUntilOneIsClicked() {
        const FigurePtr figure = figureOf("densities", squares({{"model.kind", "lda"}}));
        QCOMPARE(std::ranges::count_if(layersOf<Line>(*figure), [](const Line& line) { return !line.points.empty(); }),
                 4);
        const Texts::Item second = layersOf<Texts>(*figure).at(0).items.at(1);
        QCOMPARE(std::get<SetOption>(figure->respond(Drag{second.at}, {})).value, "b");
        COMPARE_NEAR(*cellOf(numbersOf(*figure, {}), "a", "Centre of 1").number, 8.5, 1e-5);
    }

    void marginLinesPassThroughTheSupportVectors() {
        const FigurePtr figure = boundaryOf(squares({{"model.kind", "svm"}, {"model.l2", 0.01}}));
        QCOMPARE(layerNamed<Dots>(*figure, "Support vector").points,
                 (QList<QPointF>{{2.5, 0.5}, {2.5, 2.5}, {6.5, 0.5}, {6.5, 2.5}}));
        const QList<QLineF> lines = layerNamed<Segments>(*figure, "Margin ±1").segments;
        QVERIFY(!lines.isEmpty());
        for (const QLineF& line : lines)
            COMPARE_NEAR(std::abs(line.x1() - 4.5), 2, 0.01);
    }

    void ellipsesAreInTheFilesUnits() {
        // The second class has variances 16/3 and 4/3, and half of a normal lies within √(2 ln 2) deviations.
        const QList<QPointF> half = layersOf<Line>(*boundaryOf(squares({{"model.kind", "qda"}}))).at(2).points;
        COMPARE_NEAR(std::ranges::max(half, {}, &QPointF::x).x(), 8.5 + std::sqrt(2 * std::log(2) * 16 / 3), 1e-4);
        COMPARE_NEAR(std::ranges::max(half, {}, &QPointF::y).y(), 1.5 + std::sqrt(2 * std::log(2) * 4 / 3), 1e-4);
    }

    void aClassCurvePeaksAtItsMean() {
        const FigurePtr figure = figureOf("densities", squares({{"model.kind", "bayes"}}), {{"column", "a"}});
        const std::vector<Line> curves = layersOf<Line>(*figure);
        COMPARE_NEAR(std::ranges::max(curves.at(0).points, {}, &QPointF::y).x(), 1.5, 0.05);
        COMPARE_NEAR(std::ranges::max(curves.at(1).points, {}, &QPointF::y).x(), 8.5, 0.05);
    }
};

CUTPOINT_SUITE(FamilyMarksTest)

} // namespace cutpoint::test

#include "family_marks_test.moc"
