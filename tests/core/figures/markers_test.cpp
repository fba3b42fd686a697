#include "core/base/random.h"
#include "core/figures/linked_panels.h"
#include "core/figures/markers/marker_study.h"
#include "core/output/csv.h"
#include "core/project/live_text.h"
#include "tests/core/figures/scenes.h"
#include "tests/support/suite.h"

#include <QTest>

namespace cutpoint::test {

/// The expected values are from R 4.2 and pROC.
class MarkersTest : public QObject {
    Q_OBJECT

    const View view_ = viewOf({{.data = {.file = input("markers.csv")}, .label = {.column = "ill"}}});

    Sheet numbers(const QString& id, Options options = {}) const {
        options["markers"] = options.value("markers", "crp,hb,age");
        return numbersOf(*figureOf(id, view_, options), {});
    }

    static QString countsOf(const Sheet& sheet, const QString& row) {
        QStringList counts;
        for (const char* outcome : {"TP", "FP", "FN", "TN"})
            counts << cellOf(sheet, row, outcome).text;
        return counts.join(' ');
    }

private Q_SLOTS:
    void theStrongestThreeComeFirstThoughOneHasTwoResults() {
        QCOMPARE(markerNames(view_, {}), (QStringList{"crp", "swab", "age"}));
    }

    void markersAreJudgedOnTheRowsThatTheyShare() {
        const FigurePtr figure = figureOf("marker-roc", view_, {{"markers", "crp,age,hb"}});
        const std::vector<Line> lines = layersOf<Line>(*figure);
        QCOMPARE(lines.size(), 4U);
        QCOMPARE(lines[1].name.simplified(), "crp: AUC 0.865 (0.792 to 0.939)");
        QCOMPARE(lines[2].name.simplified(), "age: AUC 0.753 (0.662 to 0.844)");
        QCOMPARE(lines[3].name.simplified(), "hb: AUC 0.682 (0.577 to 0.788)");
        QVERIFY(figure->note.startsWith("n = 112, including 40 with ill = 1 · 8 left out for a missing marker"));
    }

    void eachMarkerHasItsOwnDirectionAndCutoff() {
        const Sheet table = numbers("marker-accuracy");
        QCOMPARE(cellOf(table, "crp", "Positive if").text, "≥ 7.5");
        QCOMPARE(countsOf(table, "crp"), "31 9 9 63");
        QCOMPARE(cellOf(table, "hb", "Positive if").text, "≤ 13.4");
        QCOMPARE(countsOf(table, "hb"), "26 24 14 48");
        COMPARE_NEAR(cellOf(table, "hb", "AUC").interval->low, 0.577344806031, 1e-10);
        QCOMPARE(cellOf(table, "crp", "Sensitivity").text, "77.5% (62.5 to 87.7)");
        QCOMPARE(cellOf(table, "crp", "LR+").text, "6.20 (3.29 to 11.7)");
    }

    void whatIsTypedIsUsedAsGiven() {
        const Sheet table =
            numbers("marker-accuracy", {{"cutoff.crp", "5"}, {"direction.hb", "high"}, {"prevalence", "0.02"}});
        QCOMPARE(countsOf(table, "crp"), "33 22 7 50");
        COMPARE_NEAR(*cellOf(table, "hb", "AUC").number, 1 - 0.682465277778, 1e-10);
        const double found = 0.02 * 33 / 40;
        COMPARE_NEAR(*cellOf(table, "crp", "PPV at 2%").number, found / (found + 0.98 * 22 / 72), 1e-12);
        QVERIFY(!cellOf(table, "crp", "Sensitivity (CV)").number);
        QVERIFY(figureOf("marker-roc", view_, {{"cutoff.crp", "five"}})->message.contains("“five”"));
        QVERIFY(figureOf("marker-roc", view_, {{"prevalence", "2"}})->message.contains("between 0 and 1"));
    }

    void rulesMeetTheirTargets() {
        for (const char* marker : {"crp", "hb", "age"}) {
            QVERIFY(cellOf(numbers("marker-accuracy", {{"rule", "sensitivity-90"}}), marker, "Sensitivity").number >=
                    0.9);
            QVERIFY(cellOf(numbers("marker-accuracy", {{"rule", "specificity-95"}}), marker, "Specificity").number >=
                    0.95);
        }
    }

    void aCutoffChosenOnNoiseDoesWorseInOtherFolds() {
        QByteArray csv = "noise,y\n";
        Random random(3);
        for (int row = 0; row < 60; ++row)
            csv += QByteArray::number(random.uniform()) + (row % 2 == 0 ? ",0\n" : ",1\n");
        const Sheet table = numbersOf(*figureOf("marker-accuracy", viewOf({recipeOf(csv)})), {});
        const auto sum = [&](const QString& suffix) {
            return *cellOf(table, "noise", "Sensitivity" + suffix).number +
                   *cellOf(table, "noise", "Specificity" + suffix).number;
        };
        QVERIFY(sum(" (CV)") < sum(""));
    }

    void aTestWithTwoResultsIsAMarker() {
        const Sheet table = numbers("marker-accuracy", {{"markers", "swab"}});
        QCOMPARE(cellOf(table, "swab", "Positive if").text, "detected");
        QCOMPARE(countsOf(table, "swab"), "28 12 12 68");
    }

    void pairsAreComparedByDeLongsTest() {
        const Sheet table = numbers("marker-pairs");
        COMPARE_NEAR(*cellOf(table, "crp − hb", "p").number, 0.00298737641573, 1e-10);
        COMPARE_NEAR(cellOf(table, "crp − age", "AUC difference").interval->low, -0.0043054923643, 1e-10);
        COMPARE_NEAR(cellOf(table, "crp − age", "AUC difference").interval->high, 0.2289582701421, 1e-10);
        COMPARE_NEAR(*cellOf(table, "crp − age", "p (Holm)").number, 0.1181562584336, 1e-10);
        COMPARE_NEAR(*cellOf(table, "hb − age", "p (Holm)").number, 0.326029896671, 1e-10);
    }

    void exportedCutoffsKeepTheirDirection() {
        QVERIFY(toCsv(numbers("marker-accuracy")).contains("hb,≤ 13.4,"));
        QCOMPARE(numbers("marker-cutoffs", {{"marker", "hb"}}).headers.front(), "Positive at or below");
        QCOMPARE(numbers("marker-cutoffs", {{"marker", "crp"}}).headers.front(), "Positive at or above");
    }

    void aWeakTestCodedAsZeroAndOneTakesTheResultThatGoesWithTheDisease() {
        const QByteArray rows = "test,ill\n" + QByteArray("0,1\n0,1\n1,1\n0,0\n1,0\n").repeated(4);
        const View view = viewOf({{.data = {.file = scratchFile("weak.csv", rows)}, .label = {.column = "ill"}}});
        QCOMPARE(countsOf(numbersOf(*figureOf("marker-accuracy", view), {}), "test"), "8 4 4 4");
    }

    void everyCutoffIsListedAndCanBeChosen() {
        QCOMPARE(numbers("marker-cutoffs").rows.size(), 78);
        QCOMPARE(countsOf(numbers("marker-cutoffs", {{"marker", "hb"}}), "≤ 13.4"), "26 24 14 48");
        const FigurePtr figure = figureOf("marker-cutoffs", view_, {{"markers", "crp,hb,age"}, {"marker", "hb"}});
        const auto chosen = std::get<SetOption>(figure->respond(SheetRow{5}, {}));
        QCOMPARE(cellOf(numbers("marker-accuracy", {{chosen.key, chosen.value}}), "hb", "Positive if").text,
                 numbersOf(*figure, {}).rows[5][0].text);
    }

    void aDragMovesTheCutoffOfTheCurveThatItBeganOn() {
        const FigurePtr figure = figureOf("marker-roc", view_, {{"markers", "crp,age,hb"}});
        const QPointF dot(9.0 / 72, 31.0 / 40);
        QVERIFY(std::holds_alternative<std::monostate>(figure->respond(Drag{dot, dot}, {})));
        const auto moved = std::get<SetOption>(figure->respond(Drag{{22.0 / 72, 33.0 / 40}, dot}, {}));
        QCOMPARE(countsOf(numbers("marker-accuracy", {{moved.key, moved.value}}), "crp"), "33 22 7 50");
    }

    void oneOfManyClassesIsThePositive() {
        const View stages = viewOf({{.data = {.file = input("markers.csv")}, .label = {.column = "stage"}}});
        QVERIFY(figureOf("marker-roc", stages, {{"markers", "age"}, {"class", "III"}})
                    ->note.startsWith("n = 120, including 37 with stage = III"));
    }

    void awkwardColumns() {
        const View view = viewOf({recipeOf("\"a,b\",early,late,y\n1,3,,0\n2,4,,0\n3,,5,1\n4,1,6,1\n5,2,,1\n0,,1,0\n",
                                           {{"model.kind", "baseline"}, {"validation.kind", "none"}})});
        QVERIFY(layersOf<Line>(*figureOf("marker-roc", view, {{"markers", "a%2Cb"}})).back().name.startsWith("a,b:"));
        QVERIFY(figureOf("marker-roc", view, {{"markers", "early,late"}})->message.contains("both classes"));
        QCOMPARE(figureOf("marker-roc", view)->message, QString());
    }

    void aResultBelowTheLimitIsNotDroppedInSilence() {
        std::vector<Column> columns = view_.table->columns();
        columns[1].strays = {{3, 5, "<0.1"}};
        const View view{.table = std::make_shared<Table>(columns, view_.table->rowCount()), .recipe = view_.recipe};
        QVERIFY(figureOf("marker-roc", view, {{"markers", "crp"}})->message.contains("“<0.1”"));
        QVERIFY(figureOf("characteristics", view)->note.contains("“crp” count as missing"));
    }

    void theMetricsTableGivesPredictiveValuesAtAPrevalence() {
        const Sheet sheet = numbersOf(*figureOf("metrics", eightRows()), {0.5, {.prevalence = 0.1}});
        QCOMPARE(cellOf(sheet, "LR+", "Value").text, "3.000");
        COMPARE_NEAR(*cellOf(sheet, "Precision at 10% prevalence", "Value").number, 0.25, 1e-12);
        COMPARE_NEAR(*cellOf(sheet, "NPV at 10% prevalence", "Value").number, 27.0 / 28, 1e-12);
    }

    void lessonsCanQuoteTheDiagnosticMetrics() {
        QCOMPARE(liveText("{npv} {lr_positive} {lr_negative} {balanced_accuracy} {kappa}", eightRows(), 0.5),
                 "75.0% 3.00 0.33 75.0% 0.50");
    }

    void theRocsNumbersHoldItsThresholds() {
        const Sheet sheet = numbersOf(*figureOf("roc", eightRows()), {0.5});
        const qsizetype threshold = sheet.headers.indexOf("Threshold");
        QCOMPARE(sheet.rows[3][threshold].text, "0.6");
        QCOMPARE(*sheet.rows[3][1].number, 0.25);
        QCOMPARE(*sheet.rows[3][2].number, 0.75);
        QCOMPARE(countsOf(sheet, "Marker"), "3 1 1 3");
    }

    void linkedPanelsShareTheirOptions() {
        const Options ticked{{"markers", "crp"}};
        const std::vector<PanelState> panels{{"marker-roc", ticked}, {"roc"}, {"marker-pairs"}, {"rates"}};
        for (const std::size_t changed : {0, 2})
            QVERIFY(withLinkedOptions(panels, changed) ==
                    (std::vector<PanelState>{{"marker-roc", ticked}, {"roc"}, {"marker-pairs", ticked}, {"rates"}}));
        QVERIFY(withLinkedOptions(panels, 3) == panels);
    }
};

CUTPOINT_SUITE(MarkersTest)

} // namespace cutpoint::test

#include "markers_test.moc"
