#include "core/figures/families/tree_rules.h"
#include "core/pipeline/class_rule.h"
#include "tests/core/figures/scenes.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QTest>

namespace cutpoint::test {

class TreeFiguresTest : public QObject {
    Q_OBJECT

    /// Positive in the years after 2005: always in Oslo, and in three rows of ten elsewhere.
    static View citiesView(QJsonObject settings = {}) {
        QByteArray csv = "year,city,y\n";
        for (int row = 0; row < 300; ++row) {
            const int year = 2001 + row % 10;
            const int city = row / 100;
            csv += QString("%1,%2,%3\n")
                       .arg(year)
                       .arg(QStringList{"Oslo", "Rome", "Bern"}[city])
                       .arg(year > 2005 && (city == 0 || row / 10 % 10 < 3))
                       .toUtf8();
        }
        settings["model.kind"] = "tree";
        settings["model.max_depth"] = 2;
        settings["validation.kind"] = "none";
        return viewOf({recipeOf(csv, settings)});
    }

    static std::vector<Box> boxesOf(const Figure& figure, const Cursor& cursor = {}) {
        return layersOf<Boxes>(figure, cursor).front().boxes;
    }

    static QStringList textsOf(const Figure& figure) {
        QStringList texts;
        for (const Box& box : boxesOf(figure))
            texts << box.text;
        return texts;
    }

    static bool holds(const Condition& condition, const Table& table, Row row) {
        const QString cell = table.column(condition.column).text(row);
        return condition.level ? (cell == condition.level) == condition.isLevel
                               : cell.toDouble() > condition.above && cell.toDouble() <= condition.atMost;
    }

private Q_SLOTS:
    void questionsAreInTheFilesUnits() {
        QCOMPARE(textsOf(*figureOf("tree", citiesView())),
                 QStringList({"year ≤ 2,005.5\n300", "0%\n150", "city = Oslo\n150", "100%\n50", "30%\n100"}));
        QCOMPARE(textsOf(*figureOf("tree", citiesView({{"features.log", QJsonArray{"year"}}}))).front(),
                 "year ≤ 2,005.5\n300");
    }

    void cutsAreRoundedOnlyAsFarAsIsHarmless() {
        const auto phrases = [](double cut, Scale stored) {
            const Encoder encoder{{{.column = "v", .stored = stored}}, {{"v", {0}}}};
            Tree tree;
            tree.split(0, 0, static_cast<float>(stored(cut)));
            const TreeRules rules(tree, encoder);
            return QStringList{rules.question(0).back(), rules.rule(2, true)};
        };
        QCOMPARE(phrases(0.523456, {0.1, 0.8}), QStringList({"≤ 0.523", "v > 0.523456"}));
        QCOMPARE(phrases(5119.5, {0, 7000}), QStringList({"≤ 5,119.5", "v > 5,119.5"}));
        QCOMPARE(phrases(0, {0.37, 1.3}), QStringList({"≤ 0", "v > 0"}));
        QCOMPARE(phrases(1000000.25, {1000000, 1}), QStringList({"≤ 1,000,000.25", "v > 1,000,000.25"}));
    }

    void theThresholdRecoloursTheLeaves() {
        const FigurePtr figure = figureOf("tree", citiesView());
        QCOMPARE(boxesOf(*figure, {.threshold = 0.5}).back().ink, Ink::Negative);
        QCOMPARE(boxesOf(*figure, {.threshold = 0.25}).back().ink, Ink::Positive);
        QCOMPARE(boxesOf(*figure, {.threshold = 0.25})[1].ink, Ink::Negative);
    }

    void leavesOfManyClassesFollowTheRuleThatCallsRows() {
        // Below 10 all are "low". From there on, two in three are "high" and the others "odd".
        QByteArray csv = "v,y\n";
        for (int row = 0; row < 120; ++row)
            csv += QString("%1,%2\n").arg(row % 20).arg(row % 20 < 10 ? "low" : row / 20 % 3 ? "high" : "odd").toUtf8();
        const auto classesView = [&](QJsonObject settings) {
            settings["label.column"] = "y";
            settings["validation.kind"] = "none";
            settings["model.max_depth"] = 1;
            return viewOf({recipeOf(csv, settings)});
        };
        View view = classesView({{"model.kind", "tree"}});
        QCOMPARE(textsOf(*figureOf("tree", view)), QStringList({"v ≤ 9.5\n120", "low\n60", "high\n60"}));
        view.run = withRule(view.run, {ClassRule::Kind::Threshold, 2});
        QCOMPARE(boxesOf(*figureOf("tree", view), {.threshold = 0.3}).back().text, "odd\n60");
        QCOMPARE(boxesOf(*figureOf("tree", view), {.threshold = 0.4}).back().ink, classInk(0, 3));

        const View boosted = classesView({{"model.kind", "boosting"}, {"model.trees", 2}});
        QCOMPARE(textsOf(*figureOf("tree", boosted, {{"tree", "1"}, {"class", "low"}})),
                 QStringList({"v ≤ 9.5\n120", "+0.20\n60", "−0.20\n60"}));
        QCOMPARE(textsOf(*figureOf("tree", boosted, {{"tree", "1"}, {"class", "high"}})).back(), "+0.15\n60");
    }

    void theRulesListEachLeaf() {
        const Sheet sheet = numbersOf(*figureOf("tree", citiesView(), {{"show", "rules"}}), {});
        QCOMPARE(sheet.rows.size(), 3);
        QCOMPARE(cellOf(sheet, "year > 2,005.5 and city ≠ Oslo", "Rows").number, 100);
        QCOMPARE(cellOf(sheet, "year > 2,005.5 and city = Oslo", "Called").text, "1");
    }

    void aNodesRegionHoldsExactlyTheRowsThatItSelects() {
        for (const View& view :
             {citiesView(), viewOf(Example::Diabetes, {{"model.kind", "tree"}, {"model.max_depth", 3}}),
              viewOf(Example::Moons, {{"model.kind", "boosting"}, {"model.trees", 2}, {"model.max_depth", 3}})}) {
            const FigurePtr figure = figureOf("tree", view);
            const ScoredRows& shown = *view.run->rows(view.subset);
            for (const Box& box : boxesOf(*figure)) {
                const Highlight lit = std::get<Highlight>(figure->respond(Hover{box.rect.center()}, {}));
                Rows inside = shown.rows;
                std::erase_if(inside, [&](Row row) {
                    return !std::ranges::all_of(lit.region,
                                                [&](const Condition& each) { return holds(each, *shown.table, row); });
                });
                Rows selected = std::get<Selection>(figure->respond(Drag{box.rect.center()}, {})).rows;
                std::ranges::sort(selected);
                QCOMPARE(selected, inside);
            }
            QVERIFY(std::get<Highlight>(figure->respond(Hover(), {})) == Highlight());
        }
    }

    void aDeepTreeFoldsAndOpens() {
        const View view = viewOf(Example::Diabetes, {{"model.kind", "tree"}, {"model.prune", 0}});
        const FigurePtr top = figureOf("tree", view);
        const std::vector<Box> boxes = boxesOf(*top);
        QVERIFY(boxes.size() <= 15);
        const Box& folded = *std::ranges::find_if(boxes, &Box::button);
        const auto opening = std::get<SetOption>(top->respond(Drag{folded.rect.center()}, {}));
        const FigurePtr opened = figureOf("tree", view, {{opening.key, opening.value}});
        QCOMPARE(boxesOf(*opened).front().number, folded.number);
        QCOMPARE(std::get<SetOption>(opened->respond(Drag{boxesOf(*opened).back().rect.center()}, {})).value, "");
        QVERIFY(figureOf("tree", citiesView(), {{"from", "/nnnnyy/x"}})->message.isEmpty());
    }

    void aLargerRoomShowsMoreLevels() {
        const FigurePtr figure =
            figureOf("tree", viewOf(Example::Diabetes, {{"model.kind", "tree"}, {"model.prune", 0}}));
        QCOMPARE(boxesOf(figure->fittedTo(figure->leastRoom)).size(), 15U);
        QVERIFY(boxesOf(figure->fittedTo({96, 50})).size() > 31);
    }

    void noBoxesOverlap() {
        const View view = viewOf(Example::Spirals, {{"model.kind", "forest"}, {"model.trees", 5}});
        for (const char* tree : {"1", "2", "3", "4", "5"}) {
            const std::vector<Box> boxes = boxesOf(*figureOf("tree", view, {{"tree", tree}, {"show", "6"}}));
            for (const Box& box : boxes)
                QCOMPARE(
                    std::ranges::count_if(boxes, [&](const Box& other) { return other.rect.intersects(box.rect); }), 1);
        }
        QVERIFY(textsOf(*figureOf("tree", view, {{"tree", "1"}})) != textsOf(*figureOf("tree", view)));
        QCOMPARE(textsOf(*figureOf("tree", view, {{"tree", "5"}})), textsOf(*figureOf("tree", view)));
    }

    void theStoppingPointIsOnTheCurveOfTheInnerFolds() {
        const View view = viewOf(Example::Diabetes, {{"model.kind", "boosting"}});
        const FigurePtr figure = figureOf("stopping", view);
        const int kept = view.run->fit->progress().steps;
        const Line inner = layerNamed<Line>(*figure, "Inner folds");
        QCOMPARE(layersOf<Dots>(*figure).front().points, QList{inner.points[kept]});
        QVERIFY(inner.points.back().x() > kept && inner.points.back().x() <= figure->x.max);
        QVERIFY(!figureOf("stopping", viewOf(Example::Diabetes, {{"model.kind", "boosting"}, {"model.trees", 3}}))
                     ->message.isEmpty());
    }
};

CUTPOINT_SUITE(TreeFiguresTest)

} // namespace cutpoint::test

#include "tree_figures_test.moc"
