#include "tests/core/figures/scenes.h"
#include "tests/support/suite.h"

#include <QTest>

namespace cutpoint::test {

class SubgroupFiguresTest : public QObject {
    Q_OBJECT

    /// Women: positives at 0.9 and 0.4, negatives at 0.6 and 0.1. Men: negatives at 0.8, 0.7 and 0.2.
    const View view_ =
        viewOf({recipeOf("sex,risk,ill\nf,0.9,1\nf,0.4,1\nf,0.6,0\nf,0.1,0\nm,0.8,0\nm,0.7,0\nm,0.2,0\n",
                         {{"label.column", "ill"}, {"model.kind", "scores"}, {"model.column", "risk"}})});

private Q_SLOTS:
    void theTableFollowsTheThreshold() {
        const FigurePtr figure = figureOf("subgroups", view_);
        const auto at = [&](double threshold) { return std::get<Sheet>(figure->overlay({threshold}).content); };
        // Wilson's interval for 2 of 3 is 0.208 to 0.939 in R's prop.test(correct = FALSE).
        QCOMPARE(cellOf(at(0.5), "m", "Flagged").text, "67% (21 to 94)");
        QCOMPARE(cellOf(at(0.75), "m", "Flagged").number, 1.0 / 3);
        QCOMPARE(cellOf(at(0.5), "f", "Positives missed").number, 0.5);
        QCOMPARE(cellOf(at(0.5), "m", "Positives missed").text, "–");
        QCOMPARE(cellOf(at(0.5), "All rows", "Negatives flagged").number, 0.6);
        QCOMPARE(cellOf(at(0.5), "f", "Mean probability").number, 0.5);
        QCOMPARE(cellOf(at(0.5), "f", "AUC").number, 0.75);
        QCOMPARE(std::get<Selection>(figure->respond(SheetRow{1}, {0.5})).rows, Rows({4, 5, 6}));
    }

    void thePlotHasADotForEachRateThatIsDefined() {
        const FigurePtr figure = figureOf("subgroup-rates", view_);
        QCOMPARE(layerNamed<Dots>(*figure, "Flagged", {0.5}).points.last().x(), 2.0 / 3);
        QCOMPARE(layerNamed<Dots>(*figure, "Positives missed", {0.5}).points.size(), 1);
    }

    void aRareOutcomeKeepsItsDetail() {
        QByteArray csv = "sex,risk,y";
        for (int row = 0; row < 250; ++row)
            csv += QString("\nf,%1,%2").arg(0.01 + 0.02 * (row % 5)).arg(row == 4 ? 1 : 0).toUtf8();
        View view =
            viewOf({recipeOf(csv, {{"label.column", "y"}, {"model.kind", "scores"}, {"model.column", "risk"}})});
        view.subgroups = "sex";
        const Sheet sheet = std::get<Sheet>(figureOf("subgroups", view)->overlay({0.5}).content);
        QCOMPARE(cellOf(sheet, "f", "Positive").text, "0.4% (0.1 to 2.2)");
        QCOMPARE(layersOf<Dots>(*figureOf("subgroup-calibration", view)).at(0).points.size(), 5);
    }

    void theSettingChoosesTheColumn() {
        View view = view_;
        view.subgroups = "risk";
        QCOMPARE(layersOf<Dots>(*figureOf("subgroup-calibration", view)).size(), 6U);
        view.subgroups = "rsik";
        QVERIFY(figureOf("subgroups", view)->message.contains("Did you mean “risk”"));
    }
};

CUTPOINT_SUITE(SubgroupFiguresTest)

} // namespace cutpoint::test

#include "subgroup_figures_test.moc"
