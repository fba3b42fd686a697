#include "core/figures/pins.h"
#include "core/figures/run_names.h"
#include "core/model/contest.h"
#include "tests/core/figures/scenes.h"
#include "tests/support/suite.h"

#include <QTest>

namespace cutpoint::test {

class ComparisonTest : public QObject {
    Q_OBJECT

    static QString nameAfter(const QJsonObject& own, const std::vector<QJsonObject>& pinned) {
        std::vector<Recipe> recipes;
        recipes.reserve(pinned.size());
        std::vector<NamedRecipe> others;
        for (const QJsonObject& settings : pinned) {
            recipes.push_back(recipeOf(Example::Moons, settings));
            others.push_back({nameAmong(recipes.back(), others), &recipes.back()});
        }
        return nameAmong(recipeOf(Example::Moons, own), others);
    }

private Q_SLOTS:
    void theRankingFillsInAndAgreesWithBest() {
        const View view = viewOf(Example::Circles, {{"data.rows", 90}});
        QList<qsizetype> ranked;
        const FigurePtr figure = buildFigure({"models"}, view, Job(), [&](const FigurePtr& stage) {
            ranked << std::ranges::count_if(numbersOf(*stage, {}).rows,
                                            [](const auto& row) { return row[1].number.has_value(); });
        });
        const View best = viewOf(Example::Circles, {{"data.rows", 90}, {"model.kind", "best"}});
        const std::vector<Standing>& standings = best.run->fit->contest->standings();
        QCOMPARE(ranked.size(), std::ssize(standings));
        QCOMPARE(ranked.mid(0, 3), (QList<qsizetype>{0, 1, 2}));

        const Sheet sheet = numbersOf(*figure, {});
        for (const Standing& standing : standings)
            QCOMPARE(cellOf(sheet, standing.family->label, "Log loss").number, standing.logLoss);
        QCOMPARE(cellOf(sheet, "Logistic regression", "Verdict").text, "worse");
        QCOMPARE(std::get<SetModel>(figure->respond(SheetRow{0}, {})).model.kind, best.run->fit->family->id);

        const FigurePtr tiles = figureOf("boundaries", view);
        QCOMPARE(layersOf<Shading>(*tiles).size(), standings.size());
        const QPointF first(1, tiles->y.max - 1);
        QCOMPARE(std::get<SetModel>(tiles->respond(Drag{first, first}, {})).model.kind, best.run->fit->family->id);
    }

    void runsAreNamedByHowTheyDiffer() {
        const QJsonObject forest{{"model.kind", "forest"}};
        QCOMPARE(nameAfter(forest, {QJsonObject()}), "Random forest");
        QCOMPARE(
            nameAfter({{"solver.kind", "gd"}, {"solver.learning_rate", 0.01}}, {QJsonObject{{"solver.kind", "gd"}}}),
            "Learning rate 0.01");
        QCOMPARE(nameAfter({{"seed", 4}}, {{}, forest}), "Logistic, seed 4");
        const QJsonObject penalised{{"model.l2", 0.1}};
        QCOMPARE(nameAfter({{"model.l2", 0.1}, {"features.degree", 3}}, {penalised}), "Logistic, degree 3");
        QCOMPARE(nameAfter({{"model.l2", 0.5}}, {penalised}), "Logistic, L2 0.5");
        QCOMPARE(nameAfter(forest, {forest}), "Random forest, again");
    }
};

CUTPOINT_SUITE(ComparisonTest)

} // namespace cutpoint::test

#include "comparison_test.moc"
